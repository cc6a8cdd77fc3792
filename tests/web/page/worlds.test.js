/* The map, brush and terrain tabs in Chromium: each tool changes the world and its picture, by mouse and touch. */

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { DESKTOP, PHONE, visit } from './visit.js';

/** Does something that is timed under that name, and gives how much area or volume it added. */
async function gain(user, amount, operation, act) {
    const before = await user.number(amount);

    await act();
    await user.assertTimed(operation);
    return (await user.number(amount)) - before;
}

/** An edit and the wireframe each change the picture at a place, and an undo brings the first one back. */
async function assertShown(user, place, edit) {
    const before = await user.picture(place);

    await edit();
    assert.ok((await user.picture(place)) !== before, 'the edit does not show');

    await user.press('Undo');
    assert.ok((await user.picture(place)) === before, 'the undo does not show');

    await user.choose('Wireframe');
    assert.ok((await user.picture(place)) !== before, 'the wireframe does not show');
    await user.choose('Wireframe');
}

test('the mouse carves the map, draws in it and fells its lighthouse', () =>
    visit('map', DESKTOP, async (user) => {
        const rock = [0.6, 0.68];
        const sky = [0.65, 0.2];
        const disc = Math.PI * 1.2 ** 2;
        const area = await user.number('Area');

        await assertShown(user, rock, async () => {
            assert.ok(Math.abs((await gain(user, 'Area', 'Carve', () => user.click(rock))) + disc) < 0.2);
        });

        await user.choose('Draw');
        assert.ok((await gain(user, 'Area', 'Draw', () => user.drag(sky, [0.72, 0.2]))) > 2 * disc);

        await user.choose('Carve');
        await user.drag([0.78, 0.38], [0.9, 0.38]);
        assert.equal(await user.number('Loose pieces'), 1);

        await user.press('Reset');
        assert.equal(await user.number('Area'), area);
    }));

test('one finger carves the map, and two only zoom it', () =>
    visit('map', PHONE, async (user) => {
        assert.ok(
            (await gain(user, 'Area', 'Carve', () => user.swipe({ from: [0.4, 0.64], to: [0.6, 0.64] }))) <
                -10,
        );

        const area = await user.number('Area');
        const before = await user.picture([0.3, 0.6]);

        await user.swipe({ from: [0.3, 0.62], to: [0.1, 0.62] }, { from: [0.7, 0.62], to: [0.9, 0.62] });
        assert.ok((await user.picture([0.3, 0.6])) !== before, 'the camera did not move');
        assert.equal(await user.number('Area'), area);
    }));

test('the mouse moves, adds, resizes and deletes brushes, and blasts the level', () =>
    visit('brushes', DESKTOP, async (user) => {
        const ball = [0.65, 0.43];
        const gate = [0.47, 0.49];
        const leftTower = [0.35, 0.42];
        const volume = await user.number('Volume');

        await assertShown(user, gate, async () => {
            assert.ok((await gain(user, 'Volume', 'Move', () => user.drag(ball, [0.52, 0.4]))) !== 0);
            await user.click([0.95, 0.05]);
        });
        assert.equal(await user.number('Volume'), volume);

        await user.choose('Box');
        const cube = await gain(user, 'Volume', 'Add', () => user.press('Add a solid'));
        assert.ok(Math.abs(cube - 2.5 ** 3) < 0.2);
        assert.ok((await gain(user, 'Volume', 'Resize', () => user.press('Grow'))) > 5);
        await user.press('Delete');
        assert.equal(await user.number('Volume'), volume);

        await user.choose('Blast');
        assert.ok((await gain(user, 'Volume', 'Blast', () => user.click(leftTower))) < -3);

        // A crater is a brush too, but not one to pick.
        await user.choose('Lift');
        await user.click(leftTower);
        assert.ok(await user.page.getByRole('button', { name: 'Delete' }).isDisabled());
        assert.ok((await gain(user, 'Volume', 'Move', () => user.drag(ball, [0.65, 0.05]))) > 3);
    }));

test('a finger moves a brush', () =>
    visit('brushes', PHONE, async (user) => {
        assert.ok(
            (await gain(user, 'Volume', 'Move', () =>
                user.swipe({ from: [0.655, 0.445], to: [0.54, 0.58] }),
            )) !== 0,
        );
    }));

test('the mouse digs the terrain, builds on it and cuts a tower down', () =>
    visit('terrain', DESKTOP, async (user) => {
        const meadow = [0.38, 0.56];
        const neck = [0.71, 0.32];
        const ball = (4 / 3) * Math.PI * 2.5 ** 3;

        await assertShown(user, meadow, async () => {
            assert.ok((await gain(user, 'Volume', 'Dig', () => user.click(meadow))) < -20);
        });

        await user.choose('Build');
        assert.ok((await gain(user, 'Volume', 'Build', () => user.drag(meadow, [0.38, 0.4]))) > 100);

        await user.choose('Dig');
        const lost = -(await gain(user, 'Volume', 'Dig', () => user.click(neck)));
        assert.ok(lost > ball + 30, `only ${lost} went, so the tower's head still stands`);
        assert.ok((await user.number('Loose pieces')) > 0);
    }));

test('a finger digs the terrain, unless it only looks, and the hills stream in', () =>
    visit('terrain', PHONE, async (user) => {
        const across = { from: [0.33, 0.53], to: [0.58, 0.55] };
        assert.ok((await gain(user, 'Volume', 'Dig', () => user.swipe(across))) < -100);

        await user.choose('Look');
        assert.equal(await gain(user, 'Volume', 'Dig', () => user.swipe(across)), 0);

        await user.choose('Endless hills');
        await user.assertTimed('Stream');
    }));

/* The fracture tab in Chromium: clicks, touches and the choice of a model. */

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { DESKTOP, PHONE, visit } from './visit.js';

const CENTER = [0.5, 0.5];

test('a click shatters the model, and one beside it does not', () =>
    visit('fracture', DESKTOP, async (user) => {
        await user.click([0.95, 0.1]);
        assert.equal(await user.number('Pieces'), 1);

        await user.click(CENTER);
        assert.ok((await user.number('Pieces')) > 10);
        await user.assertTimed('Fracture');

        await user.press('Reset');
        assert.equal(await user.number('Pieces'), 1);
    }));

test('on a phone, a swipe beside the model turns it and a tap shatters it', () =>
    visit('fracture', PHONE, async (user) => {
        const before = await user.picture(CENTER);

        await user.swipe({ from: [0.05, 0.6], to: [0.15, 0.6] });
        assert.ok((await user.picture(CENTER)) !== before, 'the camera did not move');
        assert.equal(await user.number('Pieces'), 1);

        await user.tap(CENTER);
        assert.ok((await user.number('Pieces')) > 10);
    }));

test('the page says that it is opening a model, and a reset gives that up', () =>
    visit('fracture', DESKTOP, async (user) => {
        const isChosen = (label) => user.page.getByLabel(label, { exact: true }).isChecked();

        // A worker that gets no order stands for a repair that takes long.
        await user.page.evaluate(() => (Worker.prototype.postMessage = () => {}));
        const [worker] = await Promise.all([user.page.waitForEvent('worker'), user.choose('Knot')]);
        await user.message('busy', 'Knot');

        await Promise.all([worker.waitForEvent('close'), user.press('Reset')]);
        assert.equal(await user.fact('Model'), 'Vase');
        assert.ok(await isChosen('Vase'));

        await user.page.reload();
        await user.untilTab('fracture');
        await user.choose('Wall');
        await user.page.locator('.facts dd', { hasText: 'Wall' }).waitFor();
        assert.ok((await isChosen('Wall')) && (await isChosen('Bricks')));
    }));

/* The fracture tab in Chromium: clicks, touches, files in and files out. */

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';

import { createScree } from 'scree';
import { fromObject } from 'scree/three';
import { BoxGeometry, Mesh } from 'three';
import { OBJExporter } from 'three/addons/exporters/OBJExporter.js';
import { STLExporter } from 'three/addons/exporters/STLExporter.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';

import { DESKTOP, PHONE, visit } from './visit.js';

const CENTER = [0.5, 0.5];
const CRATE = new Mesh(new BoxGeometry(3, 4, 5));
const CRATE_VOLUME = 60;
const CRATE_OBJ = new OBJExporter().parse(CRATE);

const scree = await createScree();

async function download(user, button) {
    const [file] = await Promise.all([user.page.waitForEvent('download'), user.press(button)]);

    return { name: file.suggestedFilename(), bytes: new Uint8Array(await readFile(await file.path())) };
}

function assertPiecesOfCrate(objects, count) {
    const checks = objects.map((object) => scree.inspectMesh(fromObject(object).mesh));
    const volume = checks.reduce((sum, check) => sum + check.volume, 0);

    assert.equal(checks.length, count);
    assert.equal(checks.filter((check) => check.isClosed).length, count);
    assert.ok(Math.abs(volume / CRATE_VOLUME - 1) < 1e-4, `their volume is ${volume}`);
}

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

test('a dropped file shatters, and its pieces download as closed meshes that make up the whole', () =>
    visit('fracture', DESKTOP, async (user) => {
        await user.drop('crate.stl', new STLExporter().parse(CRATE, { binary: true }).buffer);
        await user.message('news', 'crate.stl');
        assert.equal(await user.number('Triangles'), 12);

        await user.click(CENTER);
        const count = await user.number('Pieces');
        assert.ok(count > 10);

        const obj = await download(user, 'Download OBJ');
        assert.equal(obj.name, 'crate-pieces.obj');
        assertPiecesOfCrate(new OBJLoader().parse(new TextDecoder().decode(obj.bytes)).children, count);

        const glb = await download(user, 'Download GLB');
        const { scene } = await new GLTFLoader().parseAsync(glb.bytes.buffer, '');
        const pieces = Array.from({ length: count }, (_, index) => scene.getObjectByName(`piece_${index}`));
        assertPiecesOfCrate(pieces, count);

        await user.drop(glb.name, glb.bytes);
        await user.message('news', glb.name);
        assert.equal(await user.fact('Model'), glb.name);
    }));

test('a bad file gets a sentence, and leaves the model that was there', () =>
    visit('fracture', DESKTOP, async (user) => {
        const model = await user.fact('Model');
        const files = {
            'empty.obj': '',
            'notes.txt': 'Buy more crates.',
            'prose.obj': 'This is no model at all.',
            'cut.glb': 'glTF\x02\0\0\0\x7f\x01\0\0',
            'cut.stl': new STLExporter().parse(CRATE, { binary: true }).buffer.slice(0, 300),
            'flat.obj': 'v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n',
            'astray.obj': 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n',
        };

        for (const [name, contents] of Object.entries(files)) {
            await user.drop(name, contents);
            const message = await user.message('error', name);

            assert.match(message, /^Could not open \S+ [A-Z].* .*\.$/);
            assert.doesNotMatch(message, /undefined|null|NaN|Error|\[object/);
            assert.equal(await user.fact('Model'), model);
        }

        await user.click(CENTER);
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

test("a file's name is shown as text, whatever markup it holds", () =>
    visit('fracture', DESKTOP, async (user) => {
        const name = '<b class="planted">crate &amp; <img class="planted" src="missing.png">.obj';
        const planted = user.page.locator('.planted');

        await user.drop(name, '');
        assert.ok((await user.message('error', 'crate')).includes(name));
        assert.equal(await planted.count(), 0);

        await user.drop(name, CRATE_OBJ);
        assert.ok((await user.message('news', 'crate')).includes(name));
        assert.equal(await user.fact('Model'), name);
        assert.equal(await planted.count(), 0);
    }));

test('a file that is dropped on another tab opens in this one, and that tab keeps its state', () =>
    visit('map', DESKTOP, async (user) => {
        await user.click([0.5, 0.72]);
        const area = await user.number('Area');

        await user.drop('crate.obj', CRATE_OBJ);
        await user.message('news', 'crate.obj');
        await user.untilTab('fracture');

        await user.openTab('Map');
        await user.assertTimed('Carve');
        assert.equal(await user.number('Area'), area);
    }));

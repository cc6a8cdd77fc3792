/* Files that are dropped on the page in Chromium, and the pieces that come back as downloads. */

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

import { DESKTOP, visit } from './visit.js';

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

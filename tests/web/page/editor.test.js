/* What the three world tabs share, run in Node on their own scenes with a clock that the test turns. */

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { createScree, ScreeError } from 'scree';
import { Box3, MeshBasicMaterial } from 'three';

import { importFromPage } from '../bundle.js';

const FRAME_SECONDS = 1 / 60;

const page = await importFromPage(
    'worlds/editor',
    'worlds/skin',
    'shell/physics',
    'map/island',
    'brush/castle',
    'terrain/lands',
);
const scree = await createScree();

/* Each cut frees one piece, which has ground at about that height under it. */
const SCENES = {
    map: {
        create: () => page.createIsland(scree),
        cut: { shape: 'circle', at: [8, 13], radius: 0.7 },
        groundHeight: 11.4,
    },
    level: {
        create: () => page.createCastle(scree),
        cut: { shape: 'box', at: [-9, 1, 2.5], to: [-3.5, 2.5, 4.5] },
        groundHeight: 0,
    },
    terrain: {
        create: () => scree.createTerrain(page.LANDS.island.describe()),
        cut: { shape: 'sphere', at: [33, 27, 41], radius: 3 },
        groundHeight: 22,
    },
};

async function open(scene) {
    const facts = {};
    const readout = {
        time: (_, work) => work(),
        clearTimes() {},
        fact: (name, value) => (facts[name] = value),
    };
    const skin = new page.Skin(new MeshBasicMaterial());
    const editor = new page.Editor(scene.create(), skin, await page.Physics.create(), readout);
    const [chunks, rubble] = editor.group.children;
    const carve = (shape) =>
        editor.apply('Carve', () => editor.world.edit({ ...shape, op: 'subtract', detach: true }));

    return { editor, facts, chunks, rubble, carve };
}

for (const [name, scene] of Object.entries(SCENES)) {
    test(`an edit of the ${name} redraws a few chunks, and what is drawn is the world`, async () => {
        const { editor, facts, chunks, carve } = await open(scene);
        const before = new Set(chunks.children);

        carve(scene.cut);
        const redrawn = chunks.children.filter((mesh) => !before.has(mesh)).length;

        assert.ok(redrawn > 0 && redrawn < before.size / 3, `${redrawn} of ${before.size} were redrawn`);
        assert.equal(facts['Chunks redrawn'], `${redrawn} of ${chunks.children.length}`);
        assert.equal(facts.Triangles, editor.world.info().triangleCount);
        editor.dispose();
    });

    test(`a piece of the ${name} falls, lands and goes, and leaves nothing behind`, async () => {
        const objects = scree.memory().objects;
        const { editor, rubble, carve } = await open(scene);

        carve(scene.cut);
        assert.equal(rubble.children.length, 1);

        const [piece] = rubble.children;
        const height = piece.position.y;
        for (let frame = 0; frame < 2 / FRAME_SECONDS; frame++) assert.ok(editor.step(FRAME_SECONDS));

        assert.ok(piece.position.y < height - 1, `it fell from ${height} to ${piece.position.y}`);
        const bottom = new Box3().setFromObject(piece, true).min.y;
        assert.ok(bottom > scene.groundHeight - 0.5, `it sank to ${bottom}`);

        for (let frame = 0; frame < 5 / FRAME_SECONDS; frame++) editor.step(FRAME_SECONDS);
        assert.equal(rubble.children.length, 0);
        assert.equal(editor.step(FRAME_SECONDS), false);

        editor.dispose();
        assert.equal(scree.memory().objects, objects);
    });
}

test('undo takes back a whole stroke or a reset, and skips what changed nothing', async () => {
    const { editor, carve } = await open(SCENES.map);
    const dab = (x, y) => carve({ shape: 'circle', at: [x, y], radius: 1 });
    const start = editor.world.hash();

    dab(5, 3);
    dab(6, 3);
    editor.endStroke();
    const carved = editor.world.hash();

    dab(-15, 25);
    editor.endStroke();
    editor.reset();
    assert.equal(editor.world.hash(), start);

    editor.undo();
    assert.equal(editor.world.hash(), carved);
    editor.undo();
    assert.equal(editor.world.hash(), start);
    assert.notEqual(carved, start);
    editor.dispose();
});

test('a change that is refused half way leaves the world as it was', async () => {
    const { editor, carve } = await open(SCENES.map);
    const start = editor.world.hash();
    const refused = () => {
        editor.world.edit({ op: 'subtract', shape: 'circle', at: [5, 3], radius: 1 });
        editor.world.edit({ op: 'smooth', shape: 'circle', at: [5, 3], radius: 1 });
    };

    assert.throws(() => editor.apply('Smooth', refused), ScreeError);
    carve({ shape: 'circle', at: [-15, 25], radius: 1 });
    assert.equal(editor.world.hash(), start);
    editor.dispose();
});

test('endless hills load around a viewer, and a reset keeps them but fills in what was dug', async () => {
    const { editor, facts, carve } = await open({
        create: () => scree.createTerrain(page.LANDS.hills.describe()),
    });
    const settle = () => {
        do editor.load();
        while (!editor.world.info().isSettled);
        return facts.Triangles;
    };

    editor.world.setViewer(0, { at: [0, 0, 0], radius: 30 });
    const triangles = settle();
    assert.ok(triangles > 1000);

    carve({ shape: 'sphere', at: [0, -5, 0], radius: 4 });
    assert.notEqual(facts.Triangles, triangles);
    editor.reset();
    assert.equal(settle(), triangles);
    editor.dispose();
});

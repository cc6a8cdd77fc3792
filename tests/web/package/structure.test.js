// Structures: impacts in, and parts and debris out.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { createScree } from 'scree';

import { assertNear, assertRefused, box, boxMesh, sum } from './support.js';

const scree = await createScree();
const pillar = scree.createSolid(boxMesh([0, 0, 0], [1, 6, 1])).decompose();
const blast = { at: [0.5, 2, 0.5], impulse: [1000, 0, 0], radius: 1.2 };

const standPillar = () =>
    pillar.toStructure({ anchors: [box([-1, -1, -1], [2, 0, 2])], partCount: 12, density: 1000 });

test('a structure starts with all of its solid', () => {
    const structure = standPillar();
    const { mass, isAnchored, partCount } = structure.info();

    assertNear(mass, 6000, 1e-2);
    assert.equal(isAnchored, true);
    assert.equal(structure.parts().length, partCount);
    assertNear(
        sum(structure.parts(), ({ piece }) => piece.volume),
        6,
    );
});

test('a blast brings the top down, and no volume is lost', () => {
    const structure = standPillar();
    const before = structure.parts();

    structure.hit(blast);

    const { added, removed, debris, droppedVolume, absorbed } = structure.update();
    const kept = before.filter(({ id }) => !removed.includes(id));

    assert.equal(absorbed.length, 1);
    assert.ok(debris[0].piece.center.y > 3);
    assertNear(debris[0].mass, 1000 * debris[0].piece.volume, 1e-2);
    assertNear(structure.info().volume + droppedVolume + sum(debris, ({ piece }) => piece.volume), 6, 1e-4);
    assert.deepEqual(
        structure.parts().map(({ id }) => id),
        [...kept, ...added].map(({ id }) => id),
    );
    assert.ok(before.every(({ id, piece }) => piece.disposed === removed.includes(id)));
});

test('debris lasts for one update, unless it is retained or made a structure', () => {
    const structure = standPillar();

    structure.hit(blast);

    const [top] = structure.update().debris;
    const kept = top.piece.retain();
    const falling = structure.fromDebris(top);

    assert.deepEqual(structure.update(), {
        added: [],
        removed: [],
        debris: [],
        droppedVolume: 0,
        absorbed: [],
    });
    assertRefused(() => top.piece.mesh(), 'bad-state', /retain/);
    assertRefused(() => structure.fromDebris(top), 'bad-state', /last update/);
    structure.dispose();

    assert.ok(kept.collider().hulls.length > 0);
    assert.equal(falling.info().isAnchored, false);
    assertNear(falling.info().volume, kept.volume);
});

test('a part whose piece was disposed of still stands', () => {
    const structure = standPillar();

    structure.parts()[0].piece.dispose();
    assert.ok(structure.parts()[0].piece.mesh().triangleCount > 0);
});

test('a pattern gives the parts, and may go before the structure does', () => {
    const partPattern = scree.createPattern({ kind: 'planes', planes: [{ normal: [0, 1, 0], offset: 2 }] });
    const impactPattern = scree.createPattern({ count: 6 });
    const structure = pillar.toStructure({ partPattern, impactPattern });

    partPattern.dispose();
    impactPattern.dispose();
    assert.deepEqual(
        structure
            .parts()
            .map(({ piece }) => Math.round(piece.volume))
            .sort(),
        [2, 4],
    );

    structure.hit(blast);
    assert.ok(structure.update().debris.length > 0);
});

test('a loaded structure breaks as the saved one does', () => {
    const structure = standPillar();

    structure.hit(blast);

    const loaded = scree.loadStructure(structure.save());
    const before = structure.hash();

    structure.update();
    loaded.update();
    assert.notEqual(structure.hash(), before);
    assert.equal(loaded.hash(), structure.hash());
});

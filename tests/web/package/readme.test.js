// The README's examples, run one after another as a reader would paste them.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { createScree } from 'scree';
import { fromObject, toMesh } from 'scree/three';
import { BoxGeometry, Mesh, MeshBasicMaterial, Scene } from 'three';

import { assertNear, boxMesh, sum } from './support.js';

const readme = readFileSync(new URL('../../../apps/web/README.md', import.meta.url), 'utf8');
const AsyncFunction = (async () => {}).constructor;

function exampleUnder(heading) {
    const [, code] = /```js\n(.*?)```/s.exec(readme.slice(readme.indexOf(`# ${heading}\n`)));

    return code.replace(/^import .*$/gm, '');
}

test('the examples do what they say', async () => {
    const [logged, bodies, shown, scene] = [[], [], [], new Scene()];

    const surroundings = {
        ...boxMesh(),
        createScree,
        fromObject,
        toMesh,
        scene,
        hit: [1, 0, 0],
        model: new Mesh(new BoxGeometry(), new MeshBasicMaterial()),
        cutMaterial: new MeshBasicMaterial(),
        console: { log: (volume) => logged.push(volume) },
        addBody: (center, volume, mesh, hulls) => bodies.push({ volume, hulls }),
        show: (chunk, mesh) => shown.push(mesh),
    };

    const code = ['scree', 'Fracture', 'Worlds', 'three.js'].map(exampleUnder).join('\n');

    await new AsyncFunction(...Object.keys(surroundings), code)(...Object.values(surroundings));

    assert.equal(logged.length, 50);
    assertNear(
        sum(bodies, ({ volume }) => volume),
        8,
    );
    assert.ok(bodies.length > 1 && bodies.every(({ hulls }) => hulls.length > 0));
    assert.ok(shown.length > 0);
    assert.equal(scene.children.length, 32);
});

/* The pieces as a file: one object each, fitted together again in the model's own units and place. */

import { Group, Mesh } from 'three';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';
import { OBJExporter } from 'three/addons/exporters/OBJExporter.js';

import type { Pile } from '../pile.js';

export type Format = 'glb' | 'obj';

function assemble(pile: Pile): Group {
    const group = new Group();

    for (const { piece, mesh } of pile.shards) {
        const copy = new Mesh(mesh.geometry, mesh.material);
        copy.name = `piece_${group.children.length}`;
        copy.position.copy(piece.center);
        group.add(copy);
    }
    group.updateMatrixWorld();
    return group;
}

export async function writePieces(pile: Pile, format: Format): Promise<{ name: string; contents: BlobPart }> {
    const name = `${pile.model.name.replace(/\.[^.]*$/, '')}-pieces.${format}`;
    const pieces = assemble(pile);

    if (format === 'obj') return { name, contents: new OBJExporter().parse(pieces) };
    return { name, contents: (await new GLTFExporter().parseAsync(pieces, { binary: true })) as ArrayBuffer };
}

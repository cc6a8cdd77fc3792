/* Reads a user's file as a model. Only the file itself is read, whatever other files it names. */

import { matte } from '../model.js';
import type { Model } from '../model.js';
import { readGltf } from './gltf.js';
import { readObj } from './obj.js';
import { readStl } from './stl.js';

type Contents = Omit<Model, 'name' | 'inside'>;

const MEGABYTE = 1_000_000;
const MOST_MEGABYTES = 200;
const INSIDE_COLOR = 0xf0ad6a;

const READERS = new Map<string, (bytes: ArrayBuffer) => Contents | Promise<Contents>>([
    ['.glb', readGltf],
    ['.gltf', readGltf],
    ['.obj', readObj],
    ['.stl', readStl],
]);

export const EXTENSIONS = [...READERS.keys()].join(',');

/** What it throws is a sentence about the file, which it calls "it". */
export async function readModel(file: File): Promise<Model> {
    const read = READERS.get(file.name.slice(file.name.lastIndexOf('.')).toLowerCase());

    if (!read) throw new Error('This page reads GLB, OBJ and STL files.');
    if (file.size === 0) throw new Error('It is empty.');
    if (file.size > MOST_MEGABYTES * MEGABYTE) throw new Error(`It is larger than ${MOST_MEGABYTES} MB.`);

    return { name: file.name, inside: matte(INSIDE_COLOR), ...(await read(await file.arrayBuffer())) };
}

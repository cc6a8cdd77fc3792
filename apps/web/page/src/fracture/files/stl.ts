/* STL, binary or text. Its normals are often wrong, so they are left to scree.

   three.js's own loader is not used. It allocates whatever a damaged header claims, takes a padded binary
   file that begins with "solid" for text, and reports bad facets only to the console. */

import { BufferGeometry, Float32BufferAttribute, Mesh } from 'three';

import { decodeText, plainSurface } from './plain.js';

const COUNT_OFFSET = 80;
const HEADER_BYTES = 84;
const FACET_BYTES = 50;
const NORMAL_BYTES = 12;

/** Text cannot pass for binary: any four letters claim gigabytes. */
function readBinary(bytes: ArrayBuffer): Float32Array | undefined {
    if (bytes.byteLength < HEADER_BYTES) return undefined;

    const view = new DataView(bytes);
    const facetCount = view.getUint32(COUNT_OFFSET, true);
    if (HEADER_BYTES + facetCount * FACET_BYTES > bytes.byteLength) return undefined;

    return new Float32Array(9 * facetCount).map((_, at) => {
        const corners = HEADER_BYTES + Math.floor(at / 9) * FACET_BYTES + NORMAL_BYTES;
        return view.getFloat32(corners + 4 * (at % 9), true);
    });
}

function readText(text: string): number[] {
    if (!/\bfacet\b/i.test(text)) throw new Error('It is cut short, or is not an STL file.');

    const facets = text.split(/\bendfacet\b/i);
    if (/\bfacet\s+normal\b/i.test(facets.pop() ?? '')) throw new Error('It is cut short.');

    return facets.flatMap((facet, index) => {
        const vertices = [...facet.matchAll(/\bvertex\s+(\S+)\s+(\S+)\s+(\S+)/gi)];
        const coordinates = vertices.flatMap((vertex) => vertex.slice(1).map(Number));

        if (vertices.length === 3 && coordinates.every(Number.isFinite)) return coordinates;
        throw new Error(`Facet ${index + 1} does not have three vertices of three numbers.`);
    });
}

export function readStl(bytes: ArrayBuffer): { object: Mesh; isZUp: boolean } {
    const positions = readBinary(bytes) ?? readText(decodeText(bytes));
    const geometry = new BufferGeometry().setAttribute('position', new Float32BufferAttribute(positions, 3));

    return { object: new Mesh(geometry, plainSurface(false)), isZUp: true };
}

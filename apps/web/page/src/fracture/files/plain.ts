/* What OBJ and STL share: they may be text, and bring no materials. */

import { MeshStandardMaterial } from 'three';

/** UTF-8, or UTF-16 with its mark. */
export function decodeText(bytes: ArrayBuffer): string {
    const [first, second] = new Uint8Array(bytes);

    if (first === 0xff && second === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
    if (first === 0xfe && second === 0xff) return new TextDecoder('utf-16be').decode(bytes);
    return new TextDecoder().decode(bytes);
}

export function plainSurface(vertexColors: boolean): MeshStandardMaterial {
    const color = vertexColors ? 0xffffff : 0xb4c0d0;

    return new MeshStandardMaterial({ name: 'surface', color, vertexColors, roughness: 0.45 });
}

/* A model as the fracture tab takes it, from a file or from the samples. */

import { MeshStandardMaterial, Texture } from 'three';
import type { Material, Object3D } from 'three';

export interface Model {
    readonly name: string;
    readonly object: Object3D;

    /** For the cut faces. */
    readonly inside: Material;

    /** It is shown turned upright, but its pieces keep its own axes. */
    readonly isZUp?: boolean;

    /** What the user should know of how it was read. */
    readonly remarks?: string[];
}

export function matte(color: number, name = 'inside'): MeshStandardMaterial {
    return new MeshStandardMaterial({ name, color, roughness: 0.9 });
}

export function disposeMaterial(material: Material): void {
    for (const value of Object.values(material)) {
        if (value instanceof Texture) value.dispose();
    }
    material.dispose();
}

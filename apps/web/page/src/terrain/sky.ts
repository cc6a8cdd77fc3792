/* A dome of sky, hazy at the horizon so that fog can fade into it. */

import { BackSide, Mesh, MeshBasicMaterial, SphereGeometry } from 'three';

import { paint } from '../shell/texture.js';

export const HAZE = '#d3dfea';

const RADIUS = 100;

/** Keep it around the camera. It is drawn first, and hides nothing. */
export function createSky(): Mesh {
    const map = paint(1, 512, (brush) => {
        const blend = brush.createLinearGradient(0, 0, 0, 1);

        blend.addColorStop(0.1, '#2f4f86');
        blend.addColorStop(0.32, '#6e96c8');
        blend.addColorStop(0.46, HAZE);
        blend.addColorStop(0.51, HAZE);
        blend.addColorStop(0.58, '#84b1e4');
        blend.addColorStop(0.8, '#3f74c2');
        brush.fillStyle = blend;
        brush.fillRect(0, 0, 1, 1);
    });
    const look = new MeshBasicMaterial({
        map,
        side: BackSide,
        depthWrite: false,
        fog: false,
        toneMapped: false,
    });

    return Object.assign(new Mesh(new SphereGeometry(RADIUS), look), { renderOrder: -1 });
}

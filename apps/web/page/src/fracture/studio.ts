/* The room in which models break: a floor, light and a camera. */

import { Mesh, MeshLambertMaterial, PlaneGeometry, Vector3 } from 'three';

import { View } from '../shell/view.js';
import { paintFloor, paintStudio } from './paint.js';

const FLOOR_SIZE = 14;
const SHADOW_REACH = 4.5;
const EYE = new Vector3(1.9, 2.3, 4.7);
const TARGET = new Vector3(0, 0.8, 0);

export function createStudio(): View {
    const view = View.orbiting(EYE, TARGET);
    const floor = new Mesh(
        new PlaneGeometry(FLOOR_SIZE, FLOOR_SIZE).rotateX(-Math.PI / 2),
        new MeshLambertMaterial({ map: paintFloor(), transparent: true, depthWrite: false }),
    );

    floor.receiveShadow = true;
    floor.renderOrder = -1; // before glass
    view.scene.add(floor);

    view.scene.environment = paintStudio();
    view.light(new Vector3(), SHADOW_REACH).intensity = 1.9;
    view.controls.maxPolarAngle = Math.PI / 2;
    return view;
}

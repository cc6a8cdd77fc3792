/* What a tab shows: a scene, a camera and the controls that move it, with the page's common light. */

import {
    DirectionalLight,
    HemisphereLight,
    MOUSE,
    OrthographicCamera,
    PerspectiveCamera,
    Scene,
    TOUCH,
    Vector3,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

const FIELD_OF_VIEW = 38; // degrees, from top to bottom of a stage that is wide enough
const SUN_DIRECTION = new Vector3(-0.45, 0.8, 0.55).normalize();
const SHADOW_TEXELS = 2048;

export class View {
    readonly scene = new Scene();
    readonly controls: OrbitControls;

    private constructor(
        readonly camera: PerspectiveCamera | OrthographicCamera,
        private readonly fit: (aspect: number) => void,
    ) {
        this.controls = new OrbitControls(camera);
        this.lendMainPointer(false);
    }

    /**
     * A camera that orbits `target`. It sees from a fiftieth to fifty times its first distance.
     * `sceneAspect` is the width that the scene needs for its height: a narrower stage zooms out.
     */
    static orbiting(eye: Vector3, target: Vector3, sceneAspect = 1): View {
        const distance = eye.distanceTo(target);
        const camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, distance / 50, distance * 50);
        camera.position.copy(eye);

        const view = new View(camera, (aspect) => {
            camera.aspect = aspect;
            camera.zoom = Math.min(1, aspect / sceneAspect);
        });
        view.controls.target.copy(target);
        view.controls.minDistance = distance / 10;
        view.controls.maxDistance = distance * 5;
        view.controls.update();
        return view;
    }

    /** A camera that looks down on the plane z = 0, pans and zooms, and at first shows all of a rectangle. */
    static flat(center: { x: number; y: number }, width: number, height: number): View {
        const camera = new OrthographicCamera(-1, 1, 1, -1, 0, 2 * width);
        camera.position.set(center.x, center.y, width);

        const view = new View(camera, (aspect) => {
            camera.top = Math.max(height, width / aspect) / 2;
            camera.bottom = -camera.top;
            camera.right = camera.top * aspect;
            camera.left = -camera.right;
        });
        view.controls.target.set(center.x, center.y, 0);
        view.controls.enableRotate = false;
        view.controls.zoomToCursor = true;
        view.controls.minZoom = 0.5;
        view.controls.maxZoom = 50;
        view.controls.update();
        return view;
    }

    /** Adds a sky and a sun, whose shadows cover a ball around `center`. */
    light(center: Vector3, radius: number): DirectionalLight {
        const sun = new DirectionalLight(0xfff1dd, 2.6);
        sun.position.copy(center).addScaledVector(SUN_DIRECTION, 2 * radius);
        sun.target.position.copy(center);

        sun.castShadow = true;
        sun.shadow.mapSize.setScalar(SHADOW_TEXELS);
        sun.shadow.normalBias = (4 * radius) / SHADOW_TEXELS;
        sun.shadow.radius = 2;
        Object.assign(sun.shadow.camera, { left: -radius, right: radius, bottom: -radius, top: radius });
        Object.assign(sun.shadow.camera, { near: radius, far: 4 * radius });

        this.scene.add(sun, sun.target, new HemisphereLight(0xc5d8ff, 0x5a5048, 1.3));
        return sun;
    }

    resize(aspect: number): void {
        this.fit(aspect);
        this.camera.updateProjectionMatrix();
    }

    /** While the main button or first finger is lent to the tab, the others still move the camera. */
    lendMainPointer(isLent: boolean): void {
        const isFlat = this.camera instanceof OrthographicCamera;
        const mouse = isFlat ? MOUSE.PAN : MOUSE.ROTATE;
        const finger = isFlat ? TOUCH.PAN : TOUCH.ROTATE;

        this.controls.mouseButtons = { LEFT: isLent ? null : mouse, MIDDLE: MOUSE.PAN, RIGHT: mouse };
        this.controls.touches = { ONE: isLent ? null : finger, TWO: TOUCH.DOLLY_PAN };
    }
}

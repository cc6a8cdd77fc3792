/* The terrain tab: the pointer digs, builds and smooths a floating island or endless hills. */

import type { Shape, Terrain } from 'scree';
import { AmbientLight, Fog, MeshLambertMaterial, Plane, Vector3 } from 'three';
import type { DirectionalLight, Raycaster } from 'three';

import { painted } from '../shell/dom.js';
import type { Control } from '../shell/panel.js';
import { Physics } from '../shell/physics.js';
import type { Drag, Shell, Tab, TabDefinition } from '../shell/tab.js';
import { View } from '../shell/view.js';
import { Cursor } from '../worlds/cursor.js';
import { Editor } from '../worlds/editor.js';
import { surfaceUnder } from '../worlds/pointing.js';
import { Skin, WIREFRAME_NOTE } from '../worlds/skin.js';
import { SANDSTONE, toColoredGeometry } from './colors.js';
import { LAND_LABELS, LANDS } from './lands.js';
import type { Land } from './lands.js';
import { createSky, HAZE } from './sky.js';

const SCENE_ASPECT = 1.2;
const SHADOW_REACH = 45;
const FILL_LIGHT = 0.8;
const LONGEST_RAY = 500;
const ABOVE_ALL_HILLS = 250;
const HEADROOM = 4;
const FULL_DETAIL_REACH = 32;
const VIEWER_STEP = 4; // the camera moves this far before the terrain hears of it

/* In radii: dabs lie at least this far apart on the screen, and are joined unless further apart than that. */
const DAB_SPACING = 0.4;
const LONGEST_JOIN = 3;

const TOOLS = { subtract: 'Dig', add: 'Build', smooth: 'Smooth', look: 'Look' };

class TerrainTab implements Tab {
    readonly view = View.orbiting(LANDS.island.eye, LANDS.island.target, SCENE_ASPECT);

    private readonly skin = new Skin(
        new MeshLambertMaterial({ vertexColors: true, flatShading: true }),
        toColoredGeometry,
    );
    private readonly cursor = new Cursor();
    private readonly sky = createSky();
    private readonly sun: DirectionalLight = this.view.light(new Vector3(), SHADOW_REACH);
    private readonly tool: Control<keyof typeof TOOLS>;
    private readonly radius: Control<number>;
    private land = LANDS.island;
    private editor: Editor<Terrain>;
    private viewerAt: Vector3 | undefined;

    constructor(
        private readonly shell: Shell,
        private readonly physics: Physics,
    ) {
        const { panel } = shell;

        this.editor = this.enter(this.land);
        this.view.scene.add(this.cursor, this.sky, new AmbientLight('white', FILL_LIGHT));

        panel.choice('Land', LAND_LABELS, 'island', (name) => this.travel(LANDS[name]));
        this.tool = panel.choice('Tool', TOOLS, 'subtract');
        this.radius = panel.slider('Radius', { min: 1, max: 6, step: 0.25, value: 2.5 });

        panel.toggle('Wireframe', false, (isOn) => this.skin.showWires(isOn));
        panel.button('Undo', () => this.editor.undo());
        panel.button('Reset', () => this.editor.reset());
        panel.note(
            'The hills load as you go, in less detail with distance. Pan with the middle button or two fingers.',
        );
        panel.note(WIREFRAME_NOTE);
    }

    /** Digging and smoothing follow the surface. Building keeps its depth, so it can draw through the air. */
    press(pointer: Raycaster): Drag | undefined {
        const start = this.aim(pointer);
        if (!start) return undefined;

        let last = new Vector3().copy(start.point);
        let isBegun = false;
        const depth = new Plane().setFromNormalAndCoplanarPoint(pointer.ray.direction, last);

        return {
            move: (moved) => {
                const radius = this.radius.value;
                const isBuilding = this.tool.value === 'add';

                if (!isBegun) this.edit({ shape: 'sphere', at: last, radius });
                isBegun = true;
                if (moved.ray.distanceToPoint(last) < DAB_SPACING * radius) return;

                const point = isBuilding
                    ? moved.ray.intersectPlane(depth, new Vector3())
                    : this.aim(moved)?.point;
                if (!point) return;

                const isJoined = isBuilding || last.distanceTo(point) < LONGEST_JOIN * radius;
                this.edit(
                    isJoined
                        ? { shape: 'capsule', at: last, to: point, radius }
                        : { shape: 'sphere', at: point, radius },
                );
                this.cursor.position.copy(point);
                last = new Vector3().copy(point);
            },
            end: () => this.editor.endStroke(),
        };
    }

    tap(pointer: Raycaster): void {
        const at = this.aim(pointer)?.point;

        if (at) this.edit({ shape: 'sphere', at, radius: this.radius.value });
        this.editor.endStroke();
    }

    hover(pointer: Raycaster | undefined): void {
        this.cursor.show(pointer && this.aim(pointer), this.radius.value);
    }

    step(seconds: number): boolean {
        const { camera, controls } = this.view;
        const isLoading = this.land.sight !== undefined && this.roam(this.land.sight);

        this.sky.position.copy(camera.position);
        this.sun.position.sub(this.sun.target.position).add(controls.target);
        this.sun.target.position.copy(controls.target);
        return this.editor.step(seconds) || isLoading;
    }

    private async travel(land: Land): Promise<void> {
        this.shell.messages.busy('Loading…');
        await painted();

        const left = this.editor;
        this.editor = this.enter(land);
        left.dispose();
        this.shell.messages.clear();
    }

    private enter(land: Land): Editor<Terrain> {
        const { scene, camera, controls } = this.view;
        const terrain = this.shell.scree.createTerrain(land.describe());
        const editor = new Editor(terrain, this.skin, this.physics, this.shell.readout);

        this.land = land;
        this.cursor.visible = false;
        this.viewerAt = undefined;

        camera.position.copy(land.eye);
        controls.target.copy(land.target);
        controls.screenSpacePanning = !land.sight;
        controls.maxPolarAngle = land.sight ? Math.PI / 2 : Math.PI;
        controls.update();

        scene.fog = land.sight ? new Fog(HAZE, land.sight / 12, land.sight) : null;
        scene.add(editor.group);
        return editor;
    }

    /** Loads an endless land around the camera, a little in each frame. True until it has all. */
    private roam(sight: number): boolean {
        const terrain = this.editor.world;

        this.stayAboveGround();
        const eye = this.view.camera.position;

        if (!this.viewerAt || this.viewerAt.distanceTo(eye) > VIEWER_STEP) {
            this.viewerAt = eye.clone();
            terrain.setViewer(0, { at: eye, radius: sight, detail: FULL_DETAIL_REACH });
        } else if (terrain.info().isSettled) {
            return false;
        }

        this.editor.load();
        return true;
    }

    private stayAboveGround(): void {
        const { camera, controls } = this.view;
        const from = camera.position.clone().setY(ABOVE_ALL_HILLS);
        const ground = this.editor.world.queryRay({ from, direction: [0, -1, 0], maxDistance: LONGEST_RAY });
        const lift = ground ? Math.max(0, ground.point.y + HEADROOM - camera.position.y) : 0;

        camera.position.y += lift;
        controls.target.y += lift;
    }

    private aim(pointer: Raycaster) {
        return this.tool.value === 'look' ? undefined : surfaceUnder(pointer, this.editor.world, LONGEST_RAY);
    }

    private edit(shape: Shape): void {
        const tool = this.tool.value;
        if (tool === 'look') return;

        const edit = { ...shape, op: tool, material: SANDSTONE, detach: tool !== 'add' };
        this.editor.apply(TOOLS[tool], () => this.editor.world.edit(edit));
    }
}

export const terrainTab: TabDefinition = {
    id: 'terrain',
    title: 'Terrain',
    hint: 'Click or drag to dig, and bring a tower down · Drag the sky to orbit',
    create: async (shell) => new TerrainTab(shell, await Physics.create()),
};

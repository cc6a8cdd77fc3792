/* The brush tab: the pointer moves the brushes of a level, or blasts it. */

import type { Level } from 'scree';
import { AmbientLight, Box3, MathUtils, Matrix4, Plane, Vector3 } from 'three';
import type { Raycaster } from 'three';

import type { Control } from '../shell/panel.js';
import { Physics } from '../shell/physics.js';
import type { Drag, Shell, Tab, TabDefinition } from '../shell/tab.js';
import { View } from '../shell/view.js';
import { Cursor } from '../worlds/cursor.js';
import { Editor } from '../worlds/editor.js';
import { rayOf, surfaceUnder } from '../worlds/pointing.js';
import { Skin, WIREFRAME_NOTE } from '../worlds/skin.js';
import { brushOf, isMovable, poseOf, Role } from './brushes.js';
import { createCastle, SLAB_DEPTH, SLAB_WIDTH } from './castle.js';
import { Ghosts } from './ghosts.js';
import { createMaterials, Stuff } from './materials.js';

const EYE = new Vector3(10, 13.5, 28.5);
const TARGET = new Vector3(0.3, 1.6, 0);
const SCENE_ASPECT = 1.3;
const SHADOW_REACH = 15;
const FILL_LIGHT = 0.8;
const UP = new Vector3(0, 1, 0);

/** Where a brush's centre may go, and in what steps. */
const ROOM = new Box3(
    new Vector3(-SLAB_WIDTH / 2, -1, -SLAB_DEPTH / 2),
    new Vector3(SLAB_WIDTH / 2, 11, SLAB_DEPTH / 2),
);
const GRID = 1 / 16;

const TURN = MathUtils.degToRad(15);
const GROWTH = 1.2;
const SCALE_LIMIT = 5;
const NEW_SIZE = 2.5;

const TOOLS = { slide: 'Slide', lift: 'Lift', blast: 'Blast' };
const FORMS = { sphere: 'Ball', box: 'Box', cylinder: 'Drum', cone: 'Cone' };

class BrushTab implements Tab {
    readonly view = View.orbiting(EYE, TARGET, SCENE_ASPECT);

    private readonly level: Level;
    private readonly editor: Editor<Level>;
    private readonly ghosts: Ghosts;
    private readonly cursor = new Cursor();
    private readonly tool: Control<keyof typeof TOOLS>;
    private readonly radius: Control<number>;
    private readonly form: Control<keyof typeof FORMS>;
    private readonly selectionButtons: HTMLButtonElement[];
    private selected: number | undefined;

    constructor(
        private readonly shell: Shell,
        physics: Physics,
    ) {
        const { scree, panel, readout } = shell;
        const skin = new Skin(createMaterials());

        this.level = createCastle(scree);
        this.editor = new Editor(this.level, skin, physics, readout);
        this.ghosts = new Ghosts(this.level);
        this.view.scene.add(this.editor.group, this.ghosts.group, this.cursor);
        this.view.scene.add(new AmbientLight('white', FILL_LIGHT));
        this.view.light(TARGET, SHADOW_REACH);
        this.view.controls.maxPolarAngle = Math.PI / 2;

        this.tool = panel.choice('Tool', TOOLS, 'slide', () => this.select(this.selected));
        this.radius = panel.slider('Blast radius', { min: 0.4, max: 4, step: 0.1, value: 1.5 }, () => {
            this.tool.value = 'blast';
            this.select(undefined);
        });

        this.form = panel.choice('New brush', FORMS, 'sphere');
        panel.button('Add a hole', () => this.add(true));
        panel.button('Add a solid', () => this.add(false));

        panel.note('The selected brush');
        this.selectionButtons = [
            panel.button('Turn', () => this.reshape('Turn', new Matrix4().makeRotationY(TURN))),
            panel.button('Grow', () => this.resize(GROWTH)),
            panel.button('Shrink', () => this.resize(1 / GROWTH)),
            panel.button('Delete', () => this.deleteSelected()),
        ];

        panel.toggle('Wireframe', false, (isOn) => skin.showWires(isOn));
        panel.button('Undo', () => this.goBack(() => this.editor.undo()));
        panel.button('Reset', () => this.goBack(() => this.editor.reset()));
        panel.note('Holes are brushes of air, and water fills those that reach under the lawn.');
        panel.note(WIREFRAME_NOTE);
        this.select(undefined);
    }

    press(pointer: Raycaster): Drag | undefined {
        const held = this.tool.value === 'blast' ? undefined : this.pick(pointer);
        if (!held) return undefined;

        const isLifting = this.tool.value === 'lift';
        const facing = isLifting ? pointer.ray.direction.clone().setY(0).normalize() : UP;
        const plane = new Plane().setFromNormalAndCoplanarPoint(facing, held.point);
        const start = new Vector3().setFromMatrixPosition(poseOf(this.level, held.brush));

        this.select(held.brush);
        return {
            move: (moved) => {
                const shift = moved.ray.intersectPlane(plane, new Vector3())?.sub(held.point);
                if (!shift) return;

                if (isLifting) shift.projectOnVector(UP);
                this.moveSelected(shift.divideScalar(GRID).round().multiplyScalar(GRID).add(start));
            },
            end: () => this.editor.endStroke(),
        };
    }

    tap(pointer: Raycaster): void {
        if (this.tool.value === 'blast') this.blast(pointer);
        else this.select(this.pick(pointer)?.brush);
    }

    /** Only a blast has a cursor. Otherwise, hovering asks for no frames. */
    get hover(): Tab['hover'] {
        if (this.tool.value !== 'blast') return undefined;

        return (pointer) => this.cursor.show(pointer && surfaceUnder(pointer, this.level), this.radius.value);
    }

    step(seconds: number): boolean {
        return this.editor.step(seconds);
    }

    /** A hole's outline, or else the brush that made the surface there. */
    private pick(pointer: Raycaster): { brush: number; point: Vector3 } | undefined {
        const ghost = this.ghosts.pick(pointer);
        const [surface] = this.level.querySurfaces(rayOf(pointer), 1);

        if (ghost && !(surface && surface.distance < ghost.distance)) return ghost;
        if (!surface || !isMovable(this.level, surface.brush)) return undefined;
        return { brush: surface.brush, point: new Vector3().copy(surface.point) };
    }

    private select(brush: number | undefined): void {
        this.selected = this.tool.value === 'blast' ? undefined : brush;
        this.cursor.visible &&= this.tool.value === 'blast';
        this.ghosts.follow(this.selected);

        for (const button of this.selectionButtons) button.disabled = this.selected === undefined;
        this.shell.readout.fact('Brushes', this.level.brushes().length);
    }

    private setPose(operation: string, alter: (pose: Matrix4) => Matrix4): void {
        const brush = this.selected;
        if (brush === undefined) return;

        const before = poseOf(this.level, brush);
        const after = alter(before.clone());
        if (after.equals(before)) return;

        this.editor.apply(operation, () => this.level.changeBrush(brush, { transform: after.elements }));
        this.select(brush);
    }

    private moveSelected(center: Vector3): void {
        this.setPose('Move', (pose) => pose.setPosition(center.clamp(ROOM.min, ROOM.max)));
    }

    /** Applies a change about the brush's own centre, unless that would make it tiny or huge. */
    private reshape(operation: string, change: Matrix4): void {
        this.setPose(operation, (pose) => {
            const changed = change.clone().multiply(pose).copyPosition(pose);
            const scale = changed.getMaxScaleOnAxis();

            return scale < SCALE_LIMIT && scale > 1 / SCALE_LIMIT ? changed : pose;
        });
        this.editor.endStroke();
    }

    private resize(factor: number): void {
        this.reshape('Resize', new Matrix4().makeScale(factor, factor, factor));
    }

    /** A hole starts half sunk in the lawn, and a solid stands on it. */
    private add(isHole: boolean): void {
        const center = [-0.5, isHole ? 0 : NEW_SIZE / 2, 3] as const;
        const role = isHole ? Role.hole : Role.solid(Stuff.marble);
        let added: number | undefined;

        this.editor.apply('Add', () => {
            added = this.level.addBrush(
                brushOf(this.form.value, [NEW_SIZE, NEW_SIZE, NEW_SIZE], center, role),
            );
        });
        this.editor.endStroke();

        if (this.tool.value === 'blast') this.tool.value = 'slide';
        this.select(added);
    }

    private deleteSelected(): void {
        const brush = this.selected;
        if (brush === undefined) return;

        this.editor.apply('Delete', () => this.level.removeBrush(brush));
        this.editor.endStroke();
        this.select(undefined);
    }

    private blast(pointer: Raycaster): void {
        const at = surfaceUnder(pointer, this.level)?.point;
        if (!at) return;

        this.editor.apply('Blast', () => {
            this.level.edit({ op: 'subtract', shape: 'sphere', at, radius: this.radius.value, detach: true });
        });
        this.editor.endStroke();
        this.select(undefined);
    }

    private goBack(restore: () => void): void {
        restore();
        this.select(this.level.brushes().find((brush) => brush === this.selected));
    }
}

export const brushTab: TabDefinition = {
    id: 'brushes',
    title: 'Brushes',
    hint: 'Drag an orange hole or any part of the castle · Drag the lawn to orbit',
    create: async (shell) => new BrushTab(shell, await Physics.create()),
};

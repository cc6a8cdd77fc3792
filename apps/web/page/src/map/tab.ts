/* The map tab: the pointer carves, draws and paints a 2D island. */

import type { Map2D, Operation, Shape } from 'scree';
import { Vector3 } from 'three';
import type { Raycaster } from 'three';

import type { Control } from '../shell/panel.js';
import { Physics } from '../shell/physics.js';
import type { Drag, Shell, Tab, TabDefinition } from '../shell/tab.js';
import { View } from '../shell/view.js';
import { Cursor } from '../worlds/cursor.js';
import { Editor } from '../worlds/editor.js';
import { Skin, WIREFRAME_NOTE } from '../worlds/skin.js';
import { createIsland } from './island.js';
import { createMaterials, Land } from './materials.js';
import { Quadtree } from './quadtree.js';
import { createScenery } from './scenery.js';

const CENTER = new Vector3(0, 12);
const WIDTH = 48;
const HEIGHT = 29;
const PAN_REACH = 40;
const SHORTEST_STROKE = 0.15; // of the radius

const TOOLS = { subtract: 'Carve', add: 'Draw', paint: 'Paint' } satisfies Partial<Record<Operation, string>>;
const INKS = { brick: 'Brick', rock: 'Rock', grass: 'Grass', gold: 'Gold' };

function pointUnder(pointer: Raycaster): Vector3 {
    return pointer.ray.origin.clone().setZ(0);
}

class MapTab implements Tab {
    readonly view = View.flat(CENTER, WIDTH, HEIGHT);

    private readonly editor: Editor<Map2D>;
    private readonly quadtree: Quadtree;
    private readonly cursor = new Cursor();
    private readonly tool: Control<keyof typeof TOOLS>;
    private readonly ink: Control<keyof typeof INKS>;
    private readonly radius: Control<number>;

    constructor({ scree, panel, readout }: Shell, physics: Physics) {
        const skin = new Skin(createMaterials());

        this.editor = new Editor(createIsland(scree), skin, physics, readout);
        this.quadtree = new Quadtree(this.editor.world);
        this.view.scene.add(createScenery(), this.editor.group, this.quadtree, this.cursor);
        this.view.controls.cursor.copy(CENTER);
        this.view.controls.maxTargetRadius = PAN_REACH;

        this.tool = panel.choice('Tool', TOOLS, 'subtract');
        this.ink = panel.choice('Material', INKS, 'brick', () => {
            if (this.tool.value === 'subtract') this.tool.value = 'add';
        });
        this.radius = panel.slider('Radius', { min: 0.2, max: 4, step: 0.1, value: 1.2 });

        panel.toggle('Wireframe', false, (isOn) => skin.showWires(isOn));
        panel.toggle('Quadtree', false, (isOn) => (this.quadtree.visible = isOn));
        panel.button('Undo', () => this.editor.undo());
        panel.button('Reset', () => this.editor.reset());
        panel.note('Bedrock and crystal cannot be carved, and all that loses its hold on them falls.');
        panel.note(WIREFRAME_NOTE);
    }

    press(pointer: Raycaster): Drag {
        let last = pointUnder(pointer);

        return {
            move: (moved) => {
                const next = pointUnder(moved);

                this.hover(moved);
                if (next.distanceTo(last) < SHORTEST_STROKE * this.radius.value) return;

                this.edit({ shape: 'capsule', at: last, to: next, radius: this.radius.value });
                last = next;
            },
            end: () => this.editor.endStroke(),
        };
    }

    tap(pointer: Raycaster): void {
        this.edit({ shape: 'circle', at: pointUnder(pointer), radius: this.radius.value });
        this.editor.endStroke();
    }

    hover(pointer: Raycaster | undefined): void {
        this.cursor.show(pointer && { point: pointUnder(pointer) }, this.radius.value);
    }

    step(seconds: number): boolean {
        const isMoving = this.editor.step(seconds);

        this.quadtree.follow();
        return isMoving;
    }

    private edit(shape: Shape): void {
        const op = this.tool.value;
        const edit = { ...shape, op, material: Land[this.ink.value], detach: op === 'subtract' };

        this.editor.apply(TOOLS[op], () => this.editor.world.edit(edit));
    }
}

export const mapTab: TabDefinition = {
    id: 'map',
    title: 'Map',
    hint: 'Click or drag to carve, and fell the lighthouse · Wheel or pinch to zoom',
    create: async (shell) => new MapTab(shell, await Physics.create()),
};

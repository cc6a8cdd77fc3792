/* The fracture tab: its controls, and what the pointer does to the pile. */

import type { SolidInfo } from 'scree';
import { MeshBasicMaterial, Raycaster, Vector3 } from 'three';

import { download, painted } from '../shell/dom.js';
import { describeError } from '../shell/messages.js';
import { Physics } from '../shell/physics.js';
import type { Drag, Shell, Tab, TabDefinition } from '../shell/tab.js';
import { PATTERN_LABELS, strike } from './blow.js';
import type { Blow } from './blow.js';
import { Cracks } from './cracks.js';
import { EXTENSIONS, readModel } from './files/read.js';
import { writePieces } from './files/write.js';
import type { Format } from './files/write.js';
import { Grip } from './grip.js';
import type { Model } from './model.js';
import { Pile } from './pile.js';
import type { PileTools } from './pile.js';
import { SAMPLE_LABELS, SAMPLES } from './samples.js';
import type { SampleName } from './samples.js';
import type { Shard } from './shard.js';
import { createStudio } from './studio.js';

const FEWEST_CELLS = 2;
const WHOLE_REACH = 100; // per cent

/** A point of a piece, in the model's own space. */
interface Aim {
    shard: Shard;
    at: Vector3;
}

function describeRepairs(info: SolidInfo): string[] {
    const repairs = [
        info.filledHoles > 0 && 'filled its holes',
        info.flippedTriangles > 0 && 'turned faces outwards',
        info.thickenedParts > 0 && 'thickened its sheets',
        info.crossingPairs > 0 && 'united its overlapping parts',
    ].filter((repair) => repair !== false);

    return repairs.length > 0 ? [`scree ${new Intl.ListFormat('en-GB').format(repairs)}.`] : [];
}

class FractureTab implements Tab {
    readonly view = createStudio();

    private readonly tools: PileTools;
    private readonly cracks: Cracks;
    private readonly controls: ReturnType<FractureTab['addControls']>;
    private pile: Pile;
    private grip: Grip | undefined;
    private aim: Aim | undefined;
    private areCracksStale = false;
    private seed = 1;

    /** The pieces wait for it. A later choice takes its place, so that a slow file cannot undo that. */
    private opening: File | undefined;

    constructor(
        private readonly shell: Shell,
        physics: Physics,
    ) {
        const wire = new MeshBasicMaterial({ color: 0x10141a, wireframe: true, visible: false });

        physics.addFloor();
        this.tools = { scree: shell.scree, readout: shell.readout, physics, wire };
        this.cracks = new Cracks(shell.scree);
        this.controls = this.addControls();
        this.pile = new Pile(this.tools, SAMPLES.vase.make());
        this.pileChanged();

        // Browsers compile WebAssembly when it first runs, which would make the first click stutter.
        strike(shell.scree, this.blowAt(this.defaultAim()), 0).dispose();
    }

    private addControls() {
        const { panel } = this.shell;
        const changed = () => (this.areCracksStale = true);

        const sample = panel.choice<SampleName>('Model', SAMPLE_LABELS, 'vase', (name) =>
            this.showSample(name),
        );
        panel.filePicker('Open your own…', EXTENSIONS, (file) => this.open(file));
        panel.button('Reset', () => this.reset());

        const controls = {
            sample,
            kind: panel.choice('Pattern', PATTERN_LABELS, SAMPLES.vase.pattern, changed),
            cells: panel.slider('Cells', { min: FEWEST_CELLS, max: 200, step: 1, value: 50 }, changed),
            reach: panel.slider(
                'Reach, %',
                { min: 10, max: WHOLE_REACH, step: 5, value: WHOLE_REACH },
                changed,
            ),
            roughness: panel.slider('Roughness', { min: 0, max: 1, step: 0.1, value: 0 }, changed),
            showsPattern: panel.toggle('Show pattern', false, changed),
        };
        panel.toggle('Wireframe', false, (isOn) => (this.tools.wire.visible = isOn));

        panel.button('Download GLB', () => this.download('glb'));
        panel.button('Download OBJ', () => this.download('obj'));
        panel.note('Drop a GLB, OBJ or STL anywhere on the page. It never leaves your device.');
        return controls;
    }

    press(pointer: Raycaster): Drag | undefined {
        const hit = this.pile.pick(pointer);
        if (!hit) return undefined;

        const grip = new Grip(hit.shard, hit.point, this.view.camera);
        return {
            move: (moved) => {
                if (!this.pile.shards.has(grip.shard)) return;

                this.grip = grip;
                grip.aim(moved);
            },
            end: () => (this.grip = undefined),
        };
    }

    tap(pointer: Raycaster): void {
        const aim = this.aimWith(pointer);
        if (!aim) return;

        this.pile.shatter(this.blowAt(aim), pointer.ray.direction);
        this.seed++;
        this.shell.messages.clear();
        this.pileChanged();
    }

    /** The pattern follows the mouse. While it is not shown, hovering asks for no frames. */
    get hover(): Tab['hover'] {
        if (!this.controls.showsPattern.value) return undefined;

        return (pointer) => {
            const aim = pointer && this.aimWith(pointer);
            if (!aim) return;

            this.aim = aim;
            this.areCracksStale = true;
        };
    }

    step(seconds: number): boolean {
        const { physics } = this.tools;

        if (this.areCracksStale) this.showCracks();
        if (this.opening || (!this.grip && physics.isAtRest)) return false;

        const start = performance.now();
        const steps = physics.advance(seconds, () => this.grip?.pull(physics));
        if (steps > 0) this.shell.readout.record('Rapier step', (performance.now() - start) / steps);

        for (const shard of this.pile.shards) shard.followBody();
        return true;
    }

    async open(file: File): Promise<void> {
        const { messages, readout } = this.shell;

        this.opening = file;
        messages.busy(`Opening ${file.name}…`);
        await painted();

        try {
            const start = performance.now();
            const model = await readModel(file);
            const readMs = performance.now() - start;
            if (this.opening !== file) return;

            this.show(model);
            readout.record('Read', readMs);
            this.controls.sample.unmark();

            const remarks = [...describeRepairs(this.pile.whole), ...(model.remarks ?? [])];
            messages.news([`Opened ${file.name}.`, ...remarks].join(' '));
        } catch (error) {
            if (this.opening === file) messages.error(`Could not open ${file.name}. ${describeError(error)}`);
        } finally {
            if (this.opening === file) this.opening = undefined;
        }
    }

    private showSample(name: SampleName): void {
        this.opening = undefined;
        this.show(SAMPLES[name].make());
        this.controls.kind.value = SAMPLES[name].pattern;
        this.shell.messages.clear();
    }

    private show(model: Model): void {
        const pile = new Pile(this.tools, model);

        this.pile.dispose();
        this.pile = pile;
        this.pileChanged();
    }

    private reset(): void {
        this.pile.reset();
        this.shell.messages.clear();
        this.pileChanged();
    }

    private pileChanged(): void {
        const { readout } = this.shell;

        this.view.scene.add(this.pile.group);
        this.grip = this.aim = undefined;
        this.areCracksStale = true;

        readout.fact('Model', this.pile.model.name);
        readout.fact('Pieces', this.pile.shards.size);
        readout.fact('Triangles', this.pile.triangleCount);
    }

    private aimWith(pointer: Raycaster): Aim | undefined {
        const hit = this.pile.pick(pointer);
        return hit && { shard: hit.shard, at: hit.shard.toModel(hit.point) };
    }

    /** For when nothing is pointed at, as on a touch screen: the near side of the largest piece. */
    private defaultAim(): Aim {
        const shard = [...this.pile.shards].reduce((a, b) => (b.piece.volume > a.piece.volume ? b : a));
        const eye = this.view.camera.position;
        const aim = this.aimWith(new Raycaster(eye, shard.mesh.position.clone().sub(eye).normalize()));

        return aim?.shard === shard ? aim : { shard, at: new Vector3().copy(shard.piece.center) };
    }

    /** A smaller piece gets fewer cells, or a second click would leave only dust. */
    private blowAt({ shard, at }: Aim): Blow {
        const { kind, cells, reach, roughness } = this.controls;
        const share = Math.cbrt(shard.piece.volume / this.pile.whole.volume);

        return {
            shard,
            at,
            kind: kind.value,
            cells: Math.max(FEWEST_CELLS, Math.round(cells.value * share)),
            seed: this.seed,
            roughness: roughness.value,
            radius: reach.value < WHOLE_REACH ? (this.pile.size * reach.value) / WHOLE_REACH : undefined,
        };
    }

    private showCracks(): void {
        this.areCracksStale = false;

        if (this.controls.showsPattern.value) this.cracks.show(this.blowAt(this.aim ?? this.defaultAim()));
        else this.cracks.hide();
    }

    private async download(format: Format): Promise<void> {
        const start = performance.now();
        const { name, contents } = await writePieces(this.pile, format);

        this.shell.readout.record('Write', performance.now() - start);
        download(name, contents);
    }
}

export const fractureTab: TabDefinition = {
    id: 'fracture',
    title: 'Fracture',
    hint: 'Click or tap to shatter · Drag a piece to throw it, or the floor to orbit',
    create: async (shell) => new FractureTab(shell, await Physics.create()),
};

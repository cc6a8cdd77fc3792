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
import { prepare, repairInWorker } from './prepare.js';
import type { Prepared } from './prepare.js';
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
    private sample: SampleName | undefined = 'vase';
    private grip: Grip | undefined;
    private aim: Aim | undefined;
    private areCracksStale = false;
    private seed = 1;

    /** Of the model that is being opened, for which the pieces wait. A later choice or a reset gives it up. */
    private opening: AbortController | undefined;

    constructor(
        private readonly shell: Shell,
        physics: Physics,
        vase: Prepared,
    ) {
        const wire = new MeshBasicMaterial({ color: 0x10141a, wireframe: true, visible: false });

        physics.addFloor();
        this.tools = { scree: shell.scree, readout: shell.readout, physics, wire };
        this.cracks = new Cracks(shell.scree);
        this.controls = this.addControls();
        this.pile = new Pile(this.tools, vase);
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
        if (!hit || this.opening) return undefined;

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
        if (!aim || this.opening) return;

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
        let readMs = 0;

        const read = async () => {
            const start = performance.now();
            const model = await readModel(file);

            readMs = performance.now() - start;
            return model;
        };
        if (!(await this.show(file.name, read))) return;

        const remarks = [...describeRepairs(this.pile.whole), ...(this.pile.model.remarks ?? [])];
        readout.record('Read', readMs);
        messages.news([`Opened ${file.name}.`, ...remarks].join(' '));
    }

    private async showSample(name: SampleName): Promise<void> {
        if (!(await this.show(SAMPLE_LABELS[name], SAMPLES[name].make, name))) return;

        this.controls.kind.value = SAMPLES[name].pattern;
        this.shell.messages.clear();
    }

    /** False if the model could not be opened or was given up, which leaves the one that was there. */
    private async show(
        name: string,
        make: () => Model | Promise<Model>,
        sample?: SampleName,
    ): Promise<boolean> {
        const { messages } = this.shell;
        const opening = new AbortController();

        this.opening?.abort();
        this.opening = opening;
        messages.busy(`Opening ${name}…`);
        await painted();

        try {
            const prepared = await prepare(await make(), (order) => repairInWorker(order, opening.signal));
            const pile = new Pile(this.tools, prepared);

            this.pile.dispose();
            this.pile = pile;
            this.sample = sample;
            this.pileChanged();
            return true;
        } catch (error) {
            if (!opening.signal.aborted) messages.error(`Could not open ${name}. ${describeError(error)}`);
            return false;
        } finally {
            if (this.opening === opening) this.endOpening();
        }
    }

    private endOpening(): void {
        this.opening?.abort();
        this.opening = undefined;
        this.controls.sample.mark(this.sample);
    }

    private reset(): void {
        this.endOpening();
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
    create: async (shell) => {
        const [physics, vase] = await Promise.all([
            Physics.create(),
            prepare(SAMPLES.vase.make(), repairInWorker),
        ]);
        return new FractureTab(shell, physics, vase);
    },
};

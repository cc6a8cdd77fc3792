/* The page: it follows the address's fragment from tab to tab, and makes each when it is first shown. */

import type { Scree } from 'scree';

import { byId, element, painted } from './dom.js';
import { listenForDrops } from './drops.js';
import { Gestures } from './gestures.js';
import type { Messages } from './messages.js';
import { Panel } from './panel.js';
import type { Act } from './panel.js';
import { Readout } from './readout.js';
import { Stage } from './stage.js';
import type { Shell, Tab, TabDefinition } from './tab.js';

interface Slot {
    readonly definition: TabDefinition;
    readonly link: HTMLAnchorElement;
    made?: Promise<{ shell: Shell; tab: Tab }> | undefined;
}

export class Page {
    private readonly stage: Stage;
    private readonly gestures: Gestures;
    private readonly slots: Slot[];
    private wanted: Slot | undefined;

    /** The first tab is shown by default, and takes the files that the others do not. */
    constructor(
        private readonly scree: Scree,
        private readonly messages: Messages,
        definitions: TabDefinition[],
    ) {
        this.stage = new Stage(byId('stage'), (error) => messages.error(error));
        this.gestures = new Gestures(byId('stage'), this.act);
        this.slots = definitions.map((definition) => ({
            definition,
            link: element('a', { href: `#${definition.id}` }, definition.title),
        }));
        byId('tabs').append(...this.slots.map((slot) => slot.link));

        listenForDrops((file) => this.act(() => this.open(file)));
        window.addEventListener('hashchange', () => this.act(() => this.followAddress()));
        this.act(() => this.followAddress());
    }

    private readonly act: Act = (action) => {
        const run = async () => {
            try {
                await action();
            } catch (error) {
                this.messages.error(error);
            }
            this.stage.redraw();
        };
        void run();
    };

    private async make(definition: TabDefinition): Promise<{ shell: Shell; tab: Tab }> {
        const shell: Shell = {
            scree: this.scree,
            panel: new Panel(this.act),
            readout: new Readout(),
            messages: this.messages,
            redraw: this.stage.redraw,
        };

        await painted();
        return { shell, tab: await definition.create(shell) };
    }

    private async followAddress(): Promise<Tab | undefined> {
        const slot = this.slots.find(({ link }) => link.hash === location.hash) ?? this.slots[0];
        if (!slot) return undefined;
        if (slot !== this.wanted) this.leaveFor(slot);

        const { shell, tab } = await (slot.made ??= this.make(slot.definition));
        if (slot === this.wanted && !document.body.dataset.tab) this.enter(slot.definition, shell, tab);
        return tab;
    }

    private leaveFor(slot: Slot): void {
        this.wanted = slot;
        for (const { link } of this.slots) link.ariaCurrent = link === slot.link ? 'page' : null;

        delete document.body.dataset.tab;
        this.gestures.attach(undefined);
        this.stage.show(undefined);
        for (const id of ['panel', 'figures', 'hint']) byId(id).replaceChildren();
        this.messages.busy('Loading…');
    }

    private enter(definition: TabDefinition, shell: Shell, tab: Tab): void {
        byId('panel').append(shell.panel.root);
        byId('figures').append(shell.readout.root);
        byId('hint').append(definition.hint);
        this.messages.clear();

        this.gestures.attach(tab);
        this.stage.show(tab);
        document.body.dataset.tab = definition.id;
    }

    private async open(file: File): Promise<void> {
        let tab = await this.followAddress();

        if (!tab?.open) {
            location.hash = this.slots[0]?.link.hash ?? '';
            tab = await this.followAddress();
        }
        await tab?.open?.(file);
    }
}

/* What a tab is, and what the shell lends it. A tab is made when it is first shown, and then lives on. */

import type { Scree } from 'scree';
import type { Raycaster } from 'three';

import type { Messages } from './messages.js';
import type { Panel } from './panel.js';
import type { Readout } from './readout.js';
import type { View } from './view.js';

export interface Shell {
    readonly scree: Scree;
    readonly panel: Panel;
    readonly readout: Readout;
    readonly messages: Messages;

    /** Asks for a frame. The shell does so by itself after any gesture, control or file. */
    readonly redraw: () => void;
}

/** A press that a tab took for itself. The camera stays still until it ends. */
export interface Drag {
    /** Called only once the pointer has gone too far for a tap. */
    move(pointer: Raycaster): void;
    end?(): void;
}

export interface Tab {
    readonly view: View;

    /** The main button or one finger went down. Without a drag in answer, the gesture moves the camera. */
    press?(pointer: Raycaster): Drag | undefined;

    /** It came up again where it went down. This follows the end of the press's drag, if it had one. */
    tap?(pointer: Raycaster): void;

    /** The mouse moved with no button held, or left the stage. Each call costs a frame. */
    hover?: ((pointer: Raycaster | undefined) => void) | undefined;

    /** Called before each frame. True asks for another: nothing is drawn while nothing moves. */
    step?(seconds: number): boolean;

    /** Takes a file that was dropped on the page. */
    open?(file: File): Promise<void>;
}

export interface TabDefinition {
    /** The page's fragment, as in `#fracture`. */
    readonly id: string;
    readonly title: string;

    /** One short line over the stage that says what to do. */
    readonly hint: string;

    /** What this or any method of the tab throws is shown as a message. */
    create(shell: Shell): Tab | Promise<Tab>;
}

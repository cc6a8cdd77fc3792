/* A tab's controls. Each is a native input under its label, so keyboards and screen readers work. */

import { element } from './dom.js';

/** Runs a user's action: shows what it throws, and redraws after it. */
export type Act = (action: () => unknown) => void;

export interface Control<Value> {
    /** Setting it does not call the control's listener. */
    value: Value;
}

export interface Choice<Value> extends Control<Value> {
    /** Shows that option as chosen, or none. */
    mark(option: Value | undefined): void;
}

export interface SliderRange {
    min: number;
    max: number;
    step: number;
    value: number;
}

function control<Value>(get: () => Value, set: (value: Value) => void): Control<Value> {
    return {
        get value() {
            return get();
        },
        set value(value) {
            set(value);
        },
    };
}

export class Panel {
    private static choiceCount = 0;

    readonly root = element('div', { className: 'controls' });

    constructor(private readonly act: Act) {}

    /** One of a few options, given as labels by value. */
    choice<Value extends string>(
        label: string,
        options: Record<Value, string>,
        value: NoInfer<Value>,
        changed?: (value: Value) => unknown,
    ): Choice<Value> {
        const name = `choice-${Panel.choiceCount++}`;
        const row = element('div', { className: 'options' });
        let chosen = value;

        for (const option of Object.keys(options) as Value[]) {
            const input = element('input', { type: 'radio', name, value: option, checked: option === value });
            input.onchange = () => {
                chosen = option;
                this.act(() => changed?.(option));
            };
            row.append(element('label', {}, input, element('span', {}, options[option])));
        }
        this.root.append(element('fieldset', {}, element('legend', {}, label), row));

        const mark = (option?: Value) => {
            for (const input of row.querySelectorAll('input')) input.checked = input.value === option;
        };
        const choice = control(
            () => chosen,
            (next) => mark((chosen = next)),
        );
        return Object.assign(choice, { mark });
    }

    slider(label: string, range: SliderRange, changed?: (value: number) => unknown): Control<number> {
        const input = element('input', {
            type: 'range',
            min: String(range.min),
            max: String(range.max),
            step: String(range.step),
            value: String(range.value),
        });
        const shown = element('span', { className: 'value', ariaHidden: 'true' }, input.value);

        input.oninput = () => {
            shown.textContent = input.value;
            this.act(() => changed?.(input.valueAsNumber));
        };
        this.root.append(element('label', { className: 'slider' }, element('span', {}, label), shown, input));

        return control(
            () => input.valueAsNumber,
            (next) => {
                input.valueAsNumber = next;
                shown.textContent = input.value;
            },
        );
    }

    toggle(label: string, value: boolean, changed?: (value: boolean) => unknown): Control<boolean> {
        const input = element('input', { type: 'checkbox', role: 'switch', checked: value });
        input.onchange = () => this.act(() => changed?.(input.checked));
        this.root.append(element('label', { className: 'toggle' }, element('span', {}, label), input));

        return control(
            () => input.checked,
            (next) => (input.checked = next),
        );
    }

    /** Buttons that follow each other share a row. */
    button(label: string, pressed: () => unknown): HTMLButtonElement {
        const button = element('button', { onclick: () => this.act(pressed) }, label);

        if (this.root.lastElementChild?.className !== 'buttons') {
            this.root.append(element('div', { className: 'buttons' }));
        }
        this.root.lastElementChild?.append(button);
        return button;
    }

    /** A button that asks for a file. `accept` lists extensions, as in ".glb,.obj". */
    filePicker(label: string, accept: string, picked: (file: File) => unknown): void {
        const input = element('input', { type: 'file', accept, hidden: true });

        input.onchange = () => {
            const file = input.files?.[0];
            input.value = ''; // or the same file could not be picked twice
            if (file) this.act(() => picked(file));
        };
        this.button(label, () => input.click()).after(input);
    }

    note(text: string): HTMLElement {
        return this.root.appendChild(element('p', { className: 'note' }, text));
    }
}

// Form controls, each tied to one name in the state.

import { element } from './dom.js';

/** @typedef {import('./state.js').State} State */

/** @type {(state: State, name: string, label: string) => HTMLElement} */
export const checkbox = (state, name, label) => {
    const box = element('input', { type: 'checkbox' });
    box.onchange = () => state.set({ [name]: box.checked ? '1' : '' });
    state.watch(() => (box.checked = state.get(name) === '1'));
    return element('label', {}, box, label);
};

/** @type {(state: State, name: string, label: string, fallback: string, more?: object) => HTMLElement} */
export const textField = (state, name, label, fallback, more = {}) => {
    const field = element('input', { type: 'text', size: 9, ...more });
    field.onchange = () => state.set({ [name]: field.value.trim() });
    state.watch(() => {
        // Writing even the same date would interrupt the typing of it.
        const text = state.get(name) || fallback;
        if (field.value !== text) field.value = text;
    });
    return element('label', {}, label, field);
};

/** @type {(state: State, name: string, values: string[], fallback: string) => HTMLElement[]} */
export const radioButtons = (state, name, values, fallback) =>
    values.map((value) => {
        const radio = element('input', { type: 'radio', name });
        radio.onchange = () => state.set({ [name]: value, route: '' });
        state.watch(() => (radio.checked = (state.get(name) || fallback) === value));
        return element('label', {}, radio, element('span', {}, value));
    });

// The panel for what a request closes: kinds of road, areas, the vehicle's size and the time of departure.

import { areaControls, areasAsGeoJson } from './closed_areas.js';
import { textField } from './controls.js';
import { byId, element } from './dom.js';

/** @typedef {import('./state.js').State} State */

const SIZES = { height: 'Height, m', width: 'Width, m', length: 'Length, m', weight: 'Weight, t' };
const SENT_AS_THEY_ARE = ['avoid', ...Object.keys(SIZES), 'depart'];

/** The options that every service takes. Throws if an area in the URL cannot be read. */
export function ruleOptions(/** @type {State} */ state) {
    const options = [...SENT_AS_THEY_ARE.map((name) => [name, state.get(name)]), ['avoid_area', areasAsGeoJson(state)]];
    return /** @type {Record<string, string>} */ (Object.fromEntries(options.filter(([, value]) => value)));
}

function avoidBoxes(/** @type {State} */ state, /** @type {string[]} */ kinds) {
    const boxes = kinds.map((value) => element('input', { type: 'checkbox', value }));
    const ticked = () => boxes.filter(({ checked }) => checked).map(({ value }) => value);
    return boxes.map((box) => {
        box.onchange = () => state.set({ avoid: ticked().join(',') });
        state.watch(() => (box.checked = state.get('avoid').split(',').includes(box.value)));
        return element('label', {}, box, box.value);
    });
}

/**
 * @param {State} state
 * @param {import('./view.js').View} view
 * @param {string[]} kinds The kinds of road that the server can avoid.
 */
export function showRules(state, view, kinds) {
    /** @type {(legend: string, className: string, controls: HTMLElement[]) => HTMLElement} */
    const group = (legend, className, controls) =>
        element('fieldset', { className }, element('legend', {}, legend), ...controls);
    const inUse = element('small');
    const sizes = Object.entries(SIZES).map(([name, label]) =>
        textField(state, name, label, '', { inputMode: 'decimal' }),
    );
    byId('rules').append(
        element('summary', {}, 'Avoid, vehicle and departure', inUse),
        group('Avoid', 'kinds', avoidBoxes(state, kinds)),
        group('Closed areas', 'actions', areaControls(state, view)),
        group('Vehicle', 'sizes', sizes),
        textField(state, 'depart', 'Departure', '', { type: 'datetime-local' }),
    );
    // A folded panel still tells that its rules apply.
    state.watch(() => {
        const count = [...SENT_AS_THEY_ARE, 'areas'].filter((name) => state.get(name)).length;
        inUse.textContent = count ? `${count} set` : '';
    });
}

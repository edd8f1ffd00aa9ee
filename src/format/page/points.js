// The points, as rows in the panel and as pins on the map.

import { byId, element } from './dom.js';
import { formatPoint, parsePoint } from './state.js';

/** @typedef {import('./state.js').State} State */

/** @type {Record<string, [number, number] | undefined>} */
const ARROW_PIXELS = { ArrowLeft: [-12, 0], ArrowRight: [12, 0], ArrowUp: [0, -12], ArrowDown: [0, 12] };

export function roleOf(/** @type {number} */ index, /** @type {number} */ count) {
    if (index === 0) return { name: 'Start', mark: 'A', look: 'start' };
    if (index === count - 1) return { name: 'Destination', mark: 'B', look: 'end' };
    return { name: `Via point ${index}`, mark: String(index), look: 'via' };
}

function badge(/** @type {ReturnType<typeof roleOf>} */ { mark, look }) {
    return element('span', { className: `badge ${look}`, ariaHidden: 'true' }, mark);
}

/** One point's row and pin. */
class PointControl {
    /**
     * @param {State} state
     * @param {import('./view.js').View} view
     * @param {number} index
     * @param {number} count
     */
    constructor(state, view, index, count) {
        const role = roleOf(index, count);
        const { map } = view;
        const moveTo = (/** @type {L.LatLng} */ at) => state.splicePoints(index, 1, formatPoint(at));
        this.view = view;
        this.isDragged = false;

        this.field = element('input', {
            type: 'text',
            ariaLabel: role.name,
            placeholder: 'Click the map, or type lat, lon',
            autocomplete: 'off',
            spellcheck: false,
            onchange: () => {
                view.wantsFit = true;
                state.splicePoints(index, 1, this.field.value.trim().replaceAll(';', ','));
            },
        });
        const remove = () => {
            state.removePoint(index);
            if (!this.row.isConnected) byId('add-point').focus();
        };
        const ariaLabel = `Remove ${role.name.toLowerCase()}`;
        const button = element('button', { type: 'button', ariaLabel, title: ariaLabel, onclick: remove }, '×');
        this.row = element('li', {}, badge(role), this.field, button);

        this.pin = L.marker([0, 0], {
            icon: L.divIcon({ className: 'pin', html: badge(role), iconSize: [40, 40] }),
            title: `${role.name}: drag it or use the arrow keys; Delete removes it`,
            draggable: true,
            autoPan: true,
        });
        this.pin.on('dragstart dragend', ({ type }) => (this.isDragged = type === 'dragstart'));
        this.pin.on('drag', () => moveTo(this.pin.getLatLng()));
        this.pin.on('keydown', (event) => {
            const key = /** @type {L.LeafletKeyboardEvent} */ (event).originalEvent;
            const offset = ARROW_PIXELS[key.key];
            if (offset) {
                moveTo(map.unproject(map.project(this.pin.getLatLng()).add(offset)));
                map.panInside(this.pin.getLatLng(), { padding: [30, 30] });
            } else if (key.key === 'Delete' || key.key === 'Backspace') {
                remove();
                map.getContainer().focus();
            } else {
                return;
            }
            L.DomEvent.stop(key);
        });
    }

    show(/** @type {string} */ text) {
        try {
            const point = parsePoint(text);
            this.field.value = formatPoint(point, ', ');
            this.field.setCustomValidity('');
            if (!this.isDragged) this.pin.setLatLng(this.view.place([point.lng, point.lat])).addTo(this.view.map);
        } catch (error) {
            this.field.value = text;
            this.field.setCustomValidity(text && /** @type {Error} */ (error).message);
            this.pin.remove();
        }
    }
}

/**
 * @param {State} state
 * @param {import('./view.js').View} view
 * @param {() => string[]} shownTexts The points that the current mode uses.
 */
export function showPoints(state, view, shownTexts) {
    /** @type {PointControl[]} */
    let controls = [];
    state.watch(() => {
        const texts = shownTexts();
        // They stay while their number does, and so keep the focus and the pointer.
        if (controls.length !== texts.length) {
            for (const { pin } of controls) pin.remove();
            controls = texts.map((_, index) => new PointControl(state, view, index, texts.length));
            byId('points').replaceChildren(...controls.map(({ row }) => row));
        }
        controls.forEach((control, index) => control.show(texts[index]));
        byId('add-point').hidden = byId('reverse').hidden = texts.length < 2;
        byId('clear').hidden = byId('example').hidden = texts.length === 0;
    });

    /** Fills the first open place, or else moves the last point. */
    const put = (/** @type {L.LatLng} */ at) => {
        if (view.pick) return view.pick(at);
        const texts = shownTexts();
        if (texts.length === 0) return;
        view.wantsFit = false;
        state.splicePoints(texts.includes('') ? texts.indexOf('') : texts.length - 1, 1, formatPoint(at));
    };
    const { map } = view;
    map.doubleClickZoom.disable();
    map.on('click', ({ latlng }) => put(latlng));
    map.getContainer().addEventListener('keydown', ({ key, target }) => {
        if (key === 'Enter' && target === map.getContainer()) put(map.getCenter());
    });

    byId('add-point').onclick = () => {
        state.splicePoints(state.pointTexts.length - 1, 0, '');
        // On a touch screen, that would open the keyboard over the map.
        if (matchMedia('(hover: hover)').matches) controls.at(-2)?.field.focus();
    };
    byId('reverse').onclick = () => (state.pointTexts = state.pointTexts.reverse());
    byId('clear').onclick = () => (state.pointTexts = []);
}

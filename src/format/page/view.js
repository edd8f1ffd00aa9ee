// Which part of the world the map shows.

import { MAX_ZOOM, MIN_ZOOM } from './base_map.js';
import { formatPoint } from './state.js';

/** @typedef {import('./api.js').Position} Position */

const PADDING = L.point(44, 44);

export class View {
    #state;
    #bounds;
    /** @type {{pick: (at: L.LatLng) => void, stopped: () => void} | undefined} */
    #picker;

    /**
     * @param {L.Map} map
     * @param {import('./state.js').State} state
     * @param {import('./api.js').Extent} extent
     */
    constructor(map, state, [west, south, east, north]) {
        this.map = map;
        this.#state = state;
        this.#bounds = L.latLngBounds([south, west], [north, east < west ? east + 360 : east]);
        const middle = this.#bounds.getCenter().lng;
        /** Whether the next answer is to be brought into view. */
        this.wantsFit = false;
        this.restore();
        map.setMaxBounds(L.latLngBounds([-90, middle - 270], [90, middle + 270]));
        map.on('moveend', () => state.remember({ view: `${map.getZoom()}/${formatPoint(map.getCenter(), '/')}` }));
        addEventListener('keydown', ({ key }) => key === 'Escape' && this.stopPicking());
    }

    /** Clicks on the map go to `pick`, and place no points, until this is stopped. */
    startPicking(/** @type {(at: L.LatLng) => void} */ pick, /** @type {() => void} */ stopped) {
        this.stopPicking();
        this.#picker = { pick, stopped };
        this.map.getContainer().classList.add('picking');
    }

    stopPicking() {
        this.#picker?.stopped();
        this.#picker = undefined;
        this.map.getContainer().classList.remove('picking');
    }

    /** What takes the clicks on the map, if they are not for points. */
    get pick() {
        return this.#picker?.pick;
    }

    /** Shows what the URL says, or else the whole map until there is an answer. */
    restore() {
        const [zoom, lat, lng] = this.#state.get('view').split('/').map(Number);
        this.wantsFit = !(zoom >= MIN_ZOOM && zoom <= MAX_ZOOM && Math.abs(lat) <= 90 && Math.abs(lng) <= 180);
        if (this.wantsFit) this.map.fitBounds(this.#bounds, { animate: false });
        else this.map.setView(this.place([lng, lat]), Math.round(zoom), { animate: false });
    }

    /** The world repeats; this is the copy nearest to the roads, so that a map across the antimeridian is whole. */
    place(/** @type {Position} */ [lng, lat], near = this.#bounds.getCenter().lng) {
        return L.latLng(lat, lng + 360 * Math.round((near - lng) / 360));
    }

    line(/** @type {Position[]} */ positions) {
        /** @type {L.LatLng | undefined} */
        let last;
        return positions.map((position) => (last = this.place(position, last?.lng)));
    }

    fitIfWanted(/** @type {L.LatLngBounds} */ bounds) {
        if (!this.wantsFit || !bounds.isValid()) return;
        this.wantsFit = false;
        this.map.fitBounds(bounds, { padding: PADDING, maxZoom: 17, animate: false });
    }
}

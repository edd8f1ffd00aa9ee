// The Leaflet map, with the streets below the areas that are shown on it and their names above.

import { fetchTile } from './api.js';
import { drawLabels } from './draw_labels.js';
import { drawStreets } from './draw_streets.js';
import { readTile } from './mvt.js';

/** @typedef {import('./mvt.js').Feature} Feature */

const TILE_SIDE = 512;
const KEPT_TILES = 48;
export const MIN_ZOOM = 1;
export const MAX_ZOOM = 20;

/** Both layers draw from one download. */
function tileSource(/** @type {string} */ mapVersion) {
    /** @type {Map<string, Promise<Feature[]>>} */
    const recent = new Map();
    return (/** @type {L.Coords} */ { x, y, z }) => {
        // Leaflet's zoom counts in tiles of half the width.
        const name = `${z - 1}/${x}/${y}`;
        let tile = recent.get(name);
        if (!tile) {
            tile = fetchTile(name, mapVersion).then((bytes) => readTile(bytes, TILE_SIDE));
            tile.catch(() => recent.delete(name));
            recent.set(name, tile);
            if (recent.size > KEPT_TILES) recent.delete([...recent.keys()][0]);
        }
        return tile;
    };
}

class CanvasTiles extends L.GridLayer {
    /**
     * @param {ReturnType<typeof tileSource>} source
     * @param {typeof drawLabels} draw
     * @param {string} pane
     */
    constructor(source, draw, pane) {
        super({ pane, tileSize: TILE_SIDE, maxZoom: MAX_ZOOM, updateWhenIdle: false, updateWhenZooming: false });
        this.source = source;
        this.draw = draw;
    }

    /** @override */
    createTile(/** @type {L.Coords} */ coords, /** @type {L.DoneCallback} */ done) {
        const canvas = document.createElement('canvas');
        const sharpness = Math.min(devicePixelRatio, 2);
        canvas.width = canvas.height = Math.round(TILE_SIDE * sharpness);
        const paint = (/** @type {Feature[]} */ features) => {
            const context = canvas.isConnected && canvas.getContext('2d');
            if (!context) return;
            context.scale(canvas.width / TILE_SIDE, canvas.width / TILE_SIDE);
            this.draw(context, features, coords.z, TILE_SIDE);
        };
        this.source(coords).then(paint).then(() => done(undefined, canvas), (error) => done(error, canvas));
        return canvas;
    }
}

/**
 * @param {HTMLElement} container
 * @param {string} mapVersion
 * @param {(error: unknown) => void} onError
 */
export function createMap(container, mapVersion, onError) {
    const map = L.map(container, { minZoom: MIN_ZOOM, maxZoom: MAX_ZOOM, zoomControl: false, tap: false });
    map.attributionControl.setPrefix(false);
    map.attributionControl.addAttribution(
        '© <a href="https://www.openstreetmap.org/copyright" rel="noreferrer">OpenStreetMap</a> contributors',
    );
    L.control.zoom({ position: 'topright' }).addTo(map);
    L.control.scale({ imperial: false }).addTo(map);

    // Their order is in the style sheet.
    map.createPane('areas');
    map.createPane('labels');
    const source = tileSource(mapVersion);
    new CanvasTiles(source, drawStreets, 'tilePane').on('tileerror', ({ error }) => onError(error)).addTo(map);
    new CanvasTiles(source, drawLabels, 'labels').addTo(map);
    return map;
}

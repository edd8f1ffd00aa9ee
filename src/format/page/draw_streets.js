// Paints the streets of one tile.

import { styleOf } from './street_style.js';

const FIRST_ZOOM_WITH_LEVELS = 15;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {import('./mvt.js').Feature[]} features
 * @param {number} zoom
 */
export function drawStreets(context, features, zoom) {
    const streets = features
        .map(({ properties, lines }) => {
            const path = new Path2D();
            for (const line of lines) line.forEach(({ x, y }, i) => (i ? path.lineTo(x, y) : path.moveTo(x, y)));
            const level = zoom >= FIRST_ZOOM_WITH_LEVELS ? properties.level : undefined;
            return { path, level, ...styleOf(properties, zoom) };
        })
        .sort((a, b) => a.rank - b.rank);

    /** @type {(path: Path2D, colour: string, width: number, dash?: number[]) => void} */
    const stroke = (path, colour, width, dash = []) => {
        context.strokeStyle = colour;
        context.lineWidth = width;
        context.setLineDash(dash);
        context.stroke(path);
    };

    context.lineJoin = 'round';
    for (const level of ['tunnel', undefined, 'bridge']) {
        const onLevel = streets.filter((street) => street.level === level);
        context.globalAlpha = level === 'tunnel' ? 0.35 : 1;
        // All casings come first, so that streets flow into each other where they meet.
        context.lineCap = level ? 'butt' : 'round';
        for (const { path, casing, width } of onLevel) {
            if (!casing) continue;
            stroke(path, casing, width + (level === 'bridge' ? 2.6 : 1.5), level === 'tunnel' ? [4, 3] : []);
        }
        for (const { path, fill, width, dash } of onLevel) {
            context.lineCap = dash ? 'butt' : 'round';
            stroke(path, fill, width, dash);
        }
    }
}

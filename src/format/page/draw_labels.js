// Paints the names, road numbers and one-way arrows of one tile. Each lies wholly within the tile, so none is cut.

import { styleOf } from './street_style.js';

/**
 * @typedef {import('./mvt.js').Pixel} Pixel
 * @typedef {Pixel & {angle: number}} Spot
 */

const FONT = 'system-ui, "Segoe UI", Roboto, "Liberation Sans", sans-serif';
const CELL = 4;
const REPEAT_PIXELS = 260;
const FIRST_ZOOM_WITH_ARROWS = 17;

/** A line that is measured from its start. */
class Course {
    constructor(/** @type {Pixel[]} */ line) {
        this.line = line;
        this.length = 0;
        this.reached = line.map((to, i) => (this.length += i ? distance(line[i - 1], to) : 0));
    }

    /** @returns {Spot} */
    at(/** @type {number} */ along) {
        const end = Math.max(1, this.reached.findIndex((reached) => reached >= Math.min(along, this.length)));
        const [from, to] = [this.line[end - 1], this.line[end]];
        const share = (along - this.reached[end - 1]) / distance(from, to);
        const [dx, dy] = [to.x - from.x, to.y - from.y];
        return { x: from.x + share * dx, y: from.y + share * dy, angle: Math.atan2(dy, dx) };
    }

    /** The middles of the straight stretches of that length, from the middle of the line outwards. */
    *straights(/** @type {number} */ length) {
        const STEP = 16;
        const MOST_BEND = 3;
        for (let i = 0; Math.ceil(i / 2) * STEP <= (this.length - length) / 2; i++) {
            const middle = this.length / 2 + Math.ceil(i / 2) * STEP * (i % 2 ? 1 : -1);
            const spots = [-2, -1, 0, 1, 2].map((quarter) => this.at(middle + (quarter * length) / 4));
            const [dx, dy] = [spots[4].x - spots[0].x, spots[4].y - spots[0].y];
            /** @type {(quarter: number) => Pixel} */
            const onChord = (quarter) => ({ x: spots[0].x + (dx * quarter) / 4, y: spots[0].y + (dy * quarter) / 4 });
            if (Math.hypot(dx, dy) < 0.95 * length) continue;
            if (spots.every((spot, quarter) => distance(spot, onChord(quarter)) <= MOST_BEND)) {
                yield { ...onChord(2), angle: Math.atan2(dy, dx) };
            }
        }
    }
}

/** The parts of a tile that labels have taken. */
class Room {
    constructor(/** @type {number} */ side) {
        this.cells = side / CELL;
        this.taken = new Uint8Array(this.cells ** 2);
        /** @type {Map<string, Pixel[]>} */
        this.placed = new Map();
    }

    /** Takes a turned rectangle, if it is free and the same text is not close by. */
    claim(/** @type {string} */ text, /** @type {Spot} */ spot, /** @type {number} */ width, height = 16) {
        const others = this.placed.get(text) ?? [];
        if (text && others.some((other) => distance(other, spot) < REPEAT_PIXELS)) return false;
        const [cos, sin] = [Math.cos(spot.angle), Math.sin(spot.angle)];
        const cells = [];
        for (let u = -width / 2; u < width / 2 + CELL; u += CELL) {
            for (let v = -height / 2; v <= height / 2; v += CELL) {
                const column = Math.floor((spot.x + u * cos - v * sin) / CELL);
                const row = Math.floor((spot.y + u * sin + v * cos) / CELL);
                if (Math.min(column, row) < 0 || Math.max(column, row) >= this.cells) return false;
                if (this.taken[row * this.cells + column]) return false;
                cells.push(row * this.cells + column);
            }
        }
        for (const cell of cells) this.taken[cell] = 1;
        this.placed.set(text, [...others, spot]);
        return true;
    }
}

function distance(/** @type {Pixel} */ a, /** @type {Pixel} */ b) {
    return Math.hypot(a.x - b.x, a.y - b.y);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {import('./mvt.js').Feature[]} features
 * @param {number} zoom
 * @param {number} side The tile's width in pixels.
 */
export function drawLabels(context, features, zoom, side) {
    const room = new Room(side);
    const streets = features
        .flatMap(({ properties, lines }) => {
            const style = styleOf(properties, zoom);
            if (zoom < style.nameZoom || properties.level === 'tunnel') return [];
            return lines.map((line) => ({ properties, style, course: new Course(line) }));
        })
        .sort((a, b) => b.style.rank - a.style.rank || b.course.length - a.course.length);

    /** @type {(spot: Spot, draw: () => void) => void} */
    const drawAt = ({ x, y, angle }, draw) => {
        context.save();
        context.translate(x, y);
        context.rotate(angle);
        draw();
        context.restore();
    };
    Object.assign(context, { textAlign: 'center', textBaseline: 'middle', lineJoin: 'round' });

    context.font = `600 10px ${FONT}`;
    for (const { properties, style, course } of streets) {
        const ref = properties.ref?.split(';')[0];
        if (!ref || !['motorway', 'trunk', 'primary'].includes(properties.highway ?? '')) continue;
        const width = context.measureText(ref).width + 8;
        const spot = { ...course.at(course.length / 2), angle: 0 };
        if (course.length < 60 || !room.claim(ref, spot, width + 8, 24)) continue;
        drawAt(spot, () => {
            Object.assign(context, { fillStyle: '#fff', strokeStyle: style.casing || style.fill });
            context.fillRect(-width / 2, -8, width, 15);
            context.strokeRect(-width / 2, -8, width, 15);
            context.fillStyle = '#5c4a32';
            context.fillText(ref, 0, 0);
        });
    }

    context.font = `${zoom >= 17 ? 12 : 11}px ${FONT}`;
    Object.assign(context, { fillStyle: '#4a463e', strokeStyle: '#ffffffd9', lineWidth: 3 });
    for (const { properties: { name }, course } of streets) {
        if (!name || course.length < 24) continue;
        const width = context.measureText(name).width;
        for (const spot of course.straights(width)) {
            if (!room.claim(name, spot, width + 12)) continue;
            drawAt({ ...spot, angle: Math.atan(Math.tan(spot.angle)) }, () => {
                context.strokeText(name, 0, 0);
                context.fillText(name, 0, 0);
            });
        }
    }

    if (zoom < FIRST_ZOOM_WITH_ARROWS) return;
    const arrow = new Path2D('M-5 0H5M2-2.5L5 0L2 2.5');
    Object.assign(context, { strokeStyle: '#a39c8d', lineWidth: 1 });
    for (const { properties, style, course } of streets) {
        if (!properties.oneway || style.dash) continue;
        for (let along = 30; along < course.length - 15; along += 120) {
            const spot = course.at(along);
            if (room.claim('', spot, 12, 8)) drawAt(spot, () => context.stroke(arrow));
        }
    }
}

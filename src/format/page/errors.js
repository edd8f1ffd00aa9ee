// What went wrong, said plainly.

import { Refusal } from './api.js';
import { byId } from './dom.js';
import { roleOf } from './points.js';

/** An empty text takes the last one away. */
export function showError(/** @type {unknown} */ error) {
    byId('error').textContent = error instanceof Error ? error.message : String(error);
}

/** The indices of the coordinates that a refusal is about. */
export function coordinatesIn(/** @type {Refusal} */ { message }) {
    return [...message.matchAll(/coordinate (\d+)/g)].map(([, index]) => Number(index));
}

/** The server counts coordinates from 0, where the page has pins. */
export function inPageTerms(/** @type {unknown} */ error, /** @type {string} */ profile, /** @type {number} */ count) {
    if (!(error instanceof Refusal)) return error;
    if (error.code === 'NoMatch' || (error.code === 'NoSegment' && count === 0)) {
        return `The trace follows no roads for ${profile} on this map. Check the file, or try another profile.`;
    }
    if (error.message.includes('matching does not take')) {
        return 'Matching takes no closed areas or departure. Clear them under "Avoid, vehicle and departure".';
    }
    const [first, second] = coordinatesIn(error).map((index) => `point ${roleOf(index, count).mark}`);
    if (error.message.startsWith('avoid_area') && first) return `${first} is inside a closed area. Move it out.`;
    if (error.code === 'NoSegment' && first) return `No road for ${profile} is near ${first}. Move it closer to one.`;
    if (error.code === 'NoTrips' && first) return `No order for ${profile} can take in ${first}. Move it or remove it.`;
    if (error.code === 'NoRoute' && second) {
        return `No open roads for ${profile} lead from ${first} to ${second}. Move one, or try another profile.`;
    }
    return error;
}

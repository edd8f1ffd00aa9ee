// The button that puts the via points in their quickest order.

import { addressOf, fetchJson } from './api.js';
import { byId } from './dom.js';
import { inPageTerms, showError } from './errors.js';
import { ruleOptions } from './rules.js';
import { parsePoint } from './state.js';

const BETWEEN_THE_ENDS = { roundtrip: 'false', source: 'first', destination: 'last', overview: 'false' };

/**
 * @param {import('./state.js').State} state
 * @param {() => string[]} shownTexts The points that the current mode uses.
 * @param {() => string} currentProfile
 */
export function offerBestOrder(state, shownTexts, currentProfile) {
    const button = byId('best-order');
    state.watch(() => (button.hidden = shownTexts().length < 4 || shownTexts().includes('')));
    button.onclick = async () => {
        const [texts, profile] = [shownTexts(), currentProfile()];
        try {
            const options = { ...BETWEEN_THE_ENDS, ...ruleOptions(state) };
            /** @type {import('./api.js').TripAnswer} */
            const { waypoints } = await fetchJson(addressOf('trip', profile, texts.map(parsePoint), options));
            if (String(shownTexts()) !== String(texts) || currentProfile() !== profile) return;
            const ordered = [...texts];
            waypoints.forEach(({ waypoint_index }, given) => (ordered[waypoint_index] = texts[given]));
            // The order is the best for a route that may turn back at its stops.
            state.remember({ turn: '1' });
            state.pointTexts = ordered;
        } catch (error) {
            showError(inPageTerms(error, profile, texts.length));
        }
    };
}

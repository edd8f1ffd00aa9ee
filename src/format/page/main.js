// Joins the parts: the state decides the request, and the current mode shows the answer.

import { addressOf, fetchJson } from './api.js';
import { createMap } from './base_map.js';
import { offerBestOrder } from './best_order.js';
import { radioButtons } from './controls.js';
import { byId, element } from './dom.js';
import { inPageTerms, showError } from './errors.js';
import { askWhy, showExplanation, whyNotControls } from './explanation.js';
import { isochroneMode } from './isochrone_mode.js';
import { matchMode } from './match_mode.js';
import { showPoints } from './points.js';
import { routeMode } from './route_mode.js';
import { ruleOptions, showRules } from './rules.js';
import { formatPoint, parsePoint, State } from './state.js';
import { View } from './view.js';

/**
 * @typedef {object} Scene What a mode draws with.
 * @property {State} state
 * @property {View} view
 * @property {import('./state.js').Point[]} points Those of the request.
 * @property {L.LayerGroup} layer It is emptied before each answer.
 * @property {L.Renderer} areas For large drawings, which lie below the lines and take no clicks.
 */

/**
 * @template Answer
 * @typedef {object} Mode One kind of question.
 * @property {string} name
 * @property {string} service
 * @property {number} mostPoints
 * @property {(index: number) => string} hint What to say while that point is missing.
 * @property {(state: State, limits: import('./api.js').Limits) => HTMLElement[]} controls
 * @property {(state: State) => Record<string, string>} options
 * @property {() => Blob | undefined} [body] For a mode that has no pins: the file to post, once there is one.
 * @property {(answer: Answer, scene: Scene) => HTMLElement[]} show Draws on the map, and returns what the panel shows.
 */

/**
 * @typedef {{points: Scene['points'], address?: string, body?: Blob, mode?: Mode<any>, answer?: unknown,
 *     error?: unknown, way?: string, explanation?: import('./api.js').Explanation}} Outcome
 */

/** @type {Mode<any>[]} */
const MODES = [routeMode, isochroneMode, matchMode];

class Page {
    #state = new State();
    #layer = L.layerGroup();
    #areas = L.canvas({ pane: 'areas' });
    #view;
    #defaultProfile;
    #isWaiting = false;
    #isOutdated = false;
    /** @type {Outcome} */
    #last = { points: [] };

    constructor(/** @type {import('./api.js').Info} */ { extent, map_version, profiles, avoid, limits }) {
        const state = this.#state;
        const view = (this.#view = new View(createMap(byId('map'), map_version, showError), state, extent));
        this.#layer.addTo(view.map);
        const names = profiles.map(({ name }) => name);
        this.#defaultProfile = names.includes('car') ? 'car' : names[0];

        byId('profiles').append(...radioButtons(state, 'profile', names, this.#defaultProfile));
        byId('modes').append(...radioButtons(state, 'mode', MODES.map(({ name }) => name), MODES[0].name));
        byId('modes').addEventListener('change', () => (view.wantsFit = true), { capture: true });
        for (const mode of MODES) {
            const controls = byId('options').appendChild(element('div', {}, ...mode.controls(state, limits)));
            state.watch(() => (controls.hidden = mode !== this.#mode));
        }
        byId('example').onclick = () => {
            const example = profiles.find(({ name }) => name === this.#profile)?.example ?? [];
            view.wantsFit = true;
            state.pointTexts = example.map(([lng, lat]) => formatPoint({ lat, lng }));
        };
        showPoints(state, view, () => this.#pointTexts);
        offerBestOrder(state, () => this.#pointTexts, () => this.#profile);
        showRules(state, view, avoid);
        byId('why-not').append(...whyNotControls(state, view, names, () => this.#profile));
        state.watch(() => (byId('why-not').hidden = !this.#canAskWhyNot));
        state.watch(() => this.#update());
        addEventListener('hashchange', () => {
            state.reload(() => view.restore());
        });
    }

    get #mode() {
        return MODES.find(({ name }) => name === this.#state.get('mode')) ?? MODES[0];
    }

    get #profile() {
        return this.#state.get('profile') || this.#defaultProfile;
    }

    get #pointTexts() {
        return this.#state.pointTexts.slice(0, this.#mode.mostPoints);
    }

    get #canAskWhyNot() {
        return this.#mode === routeMode && this.#pointTexts.length === 2 && !this.#pointTexts.includes('');
    }

    /** One request runs at a time, so a dragged pin is followed as fast as the server can and never builds a queue. */
    async #update() {
        this.#isOutdated = this.#isWaiting;
        if (this.#isWaiting) return;
        const mode = this.#mode;
        const texts = this.#pointTexts;
        let points, rules, body;
        try {
            points = texts.filter(Boolean).map(parsePoint);
            rules = ruleOptions(this.#state);
            body = mode.body?.();
        } catch (error) {
            return this.#show({ points: [], error });
        }
        if (texts.includes('')) return this.#show({ points }, mode.hint(texts.indexOf('')));
        if (mode.body && !body) return this.#show({ points }, mode.hint(0));

        const address = addressOf(mode.service, this.#profile, points, { ...mode.options(this.#state), ...rules });
        const way = this.#canAskWhyNot ? this.#state.get('way') : '';
        const isSame = address === this.#last.address && body === this.#last.body && way === this.#last.way;
        if (isSame && this.#last.answer) return this.#show(this.#last);
        this.#isWaiting = true;
        byId('answer').ariaBusy = 'true';
        const profile = this.#profile;
        /** @type {Partial<Outcome>} */
        const outcome = await fetchJson(address, body).then((answer) => ({ answer }), (error) => ({ error }));
        await askWhy({ profile, points, rules, way }, outcome.error).then(
            (explanation) => (outcome.explanation = explanation),
            (error) => (outcome.error = error),
        );
        outcome.error &&= inPageTerms(outcome.error, profile, points.length);
        this.#isWaiting = false;
        this.#show({ address, body, points, mode, way, ...outcome });
        if (this.#isOutdated) this.#update();
    }

    #show(/** @type {Outcome} */ outcome, hint = '') {
        const { mode, points, answer, error, explanation } = (this.#last = outcome);
        const focused = document.activeElement?.id;
        this.#layer.clearLayers();
        const scene = { state: this.#state, view: this.#view, points, layer: this.#layer, areas: this.#areas };
        byId('result').replaceChildren(...(mode && answer ? mode.show(answer, scene) : []));
        if (explanation) byId('result').prepend(showExplanation(explanation, scene));
        byId('hint').textContent = hint;
        byId('answer').ariaBusy = 'false';
        showError(error ?? '');
        if (focused) document.getElementById(focused)?.focus();
    }
}

fetchJson('info')
    .then((info) => new Page(info))
    .catch(showError);

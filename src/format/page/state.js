// What the user has asked for. It is kept after the URL's #, which a browser sends to no server.

/** @typedef {{lat: number, lng: number}} Point */

/** @returns {Point} */
export function parsePoint(/** @type {string} */ text) {
    const [, lat, lng] = (/^\s*([-+]?[\d.]+)\s*[,\s]\s*([-+]?[\d.]+)\s*$/.exec(text) ?? []).map(Number);
    if (Math.abs(lat) <= 90 && Math.abs(lng) <= 180) return { lat, lng };
    throw new Error(`"${text}" is not a point. Write latitude, then longitude, as in 60.1665, 24.9403.`);
}

export function formatPoint(/** @type {Point} */ { lat, lng }, separator = ',') {
    return [lat, L.Util.wrapNum(lng, [-180, 180], true)].map((degrees) => Number(degrees.toFixed(6))).join(separator);
}

/** Named texts, and the points. A listener runs after each change. */
export class State {
    #values = new URLSearchParams(location.hash.slice(1));
    /** @type {(() => void)[]} */
    #listeners = [];
    #timer = 0;

    /** Reads the URL again, after someone else has changed it. `first` runs before the listeners. */
    reload(/** @type {() => void} */ first) {
        clearTimeout(this.#timer);
        this.#values = new URLSearchParams(location.hash.slice(1));
        first();
        this.#notify();
    }

    /** Runs the listener now too. */
    watch(/** @type {() => void} */ listener) {
        this.#listeners.push(listener);
        listener();
    }

    get(/** @type {string} */ name) {
        return this.#values.get(name) ?? '';
    }

    /** An empty text removes the name. */
    set(/** @type {Record<string, string>} */ changes) {
        this.remember(changes);
        this.#notify();
    }

    /** As `set`, for what no listener depends on. */
    remember(/** @type {Record<string, string>} */ changes) {
        for (const [name, value] of Object.entries(changes)) {
            if (value) this.#values.set(name, value);
            else this.#values.delete(name);
        }
        // Browsers refuse to rewrite the URL as often as a dragged pin moves.
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => {
            history.replaceState(null, '', `#${String(this.#values).replace(/%2C|%2F|%3B/g, decodeURIComponent)}`);
        }, 150);
    }

    /** At least two. One that is not yet placed is empty; one from the URL may be anything. */
    get pointTexts() {
        const texts = this.get('points').split(';');
        return texts.length < 2 ? [...texts, ''] : texts;
    }

    set pointTexts(texts) {
        this.set({ points: texts.some(Boolean) || texts.length > 2 ? texts.join(';') : '', route: '' });
    }

    /** Takes out `count` points at `index`, and puts `texts` there. */
    splicePoints(/** @type {number} */ index, /** @type {number} */ count, /** @type {string[]} */ ...texts) {
        const all = this.pointTexts;
        all.splice(index, count, ...texts);
        this.pointTexts = all;
    }

    /** The start and the end leave their places open. */
    removePoint(/** @type {number} */ index) {
        this.splicePoints(index, 1, ...(this.pointTexts.length > 2 ? [] : ['']));
    }

    #notify() {
        for (const listener of this.#listeners) listener();
    }
}

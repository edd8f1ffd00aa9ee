// Everything on the page is built with these. They take text as text, so nothing from OSM or the URL becomes markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
}

export function byId(/** @type {string} */ id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** A line drawing, 24 pixels square. */
export function icon(/** @type {string} */ outline) {
    const SVG = 'http://www.w3.org/2000/svg';
    const picture = document.createElementNS(SVG, 'svg');
    picture.setAttribute('viewBox', '0 0 24 24');
    picture.setAttribute('aria-hidden', 'true');
    picture.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', outline);
    return picture;
}

export function legend(/** @type {{colour: string, text: string}[]} */ entries) {
    const rows = entries.map(({ colour, text }) => {
        const swatch = element('i');
        swatch.style.background = colour;
        return element('li', {}, swatch, text);
    });
    return element('ul', { className: 'legend' }, ...rows);
}

export function noticeList(/** @type {string[]} */ notices = []) {
    return element('ul', { className: 'notices' }, ...notices.map((notice) => element('li', {}, notice)));
}

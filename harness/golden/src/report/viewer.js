// @ts-check
// One failure's images: side by side, under a slider or blinking, with zoom and pixel values.

/** @typedef {{x: number, y: number, width: number, height: number}} Rect */
/** @typedef {{role: string, source: string}} Picture */
/** @typedef {"side" | "slider" | "blink"} Mode */

class Viewer {
  static ZOOMS = [1, 2, 4, 8, 16, 32];

  /**
   * @param {Picture[]} pictures
   * @param {Rect[]} outlines
   * @param {[number, number] | null} focus The pixel to inspect first.
   */
  constructor(pictures, outlines, focus) {
    this.images = pictures.map(({ role, source }) => make("img", { alt: role, src: source }));
    this.outlines = outlines;
    /** @type {Mode} */
    this.mode = "side";
    /** Screen pixels to one of the image's, or 0 to fit. */
    this.zoom = 0;
    this.x = focus?.[0] ?? 0;
    this.y = focus?.[1] ?? 0;
    /** Whether the inspected pixel stays where it is when the pointer moves. */
    this.isPinned = false;
    this.width = 1;
    this.height = 1;
    /** @type {number | undefined} */
    this.blinker = undefined;
    this.canOverlay = focus !== null && pictures.length > 1;
    this.modes = {
      side: button("Side by side", () => this.setMode("side")),
      slider: button("Slider", () => this.setMode("slider")),
      blink: button("Blink", () => this.setMode("blink")),
    };
    this.outlined = button("Outlines", () => this.toggleOutlines());
    Object.assign(this.outlined, { ariaPressed: "true", hidden: outlines.length === 0 });
    this.level = make("span", { className: "quiet zoom" });
    this.panes = make("div", { className: "panes" });
    this.pixel = make("p", { className: "pixel", ariaLive: "polite" });
    const tools = make("div", { className: "row" },
      ...(this.canOverlay ? Object.values(this.modes) : []), this.outlined, make("span", { className: "grow" }),
      this.level, button("Zoom out", () => this.zoomBy(-1)), button("Zoom in", () => this.zoomBy(1)),
      button("Fit", () => this.setZoom(0)));
    this.element = make("div", { className: "viewer" }, tools, this.pixel, this.panes);
    Promise.allSettled(this.images.map((image) => image.decode())).then(() => {
      this.width = Math.max(1, ...this.images.map((image) => image.naturalWidth));
      this.height = Math.max(1, ...this.images.map((image) => image.naturalHeight));
      this.setMode(this.mode);
    });
  }

  /** @param {Mode} mode */
  setMode(mode) {
    this.mode = this.canOverlay ? mode : "side";
    Object.entries(this.modes).forEach(([name, it]) => (it.ariaPressed = String(name === this.mode)));
    clearInterval(this.blinker);
    this.images.forEach((image) => image.removeAttribute("style"));
    const [expected, actual] = this.images;
    if (this.mode === "side") {
      this.panes.replaceChildren(...this.images.map((image) => this.figure(make("figcaption", {}, image.alt), image)));
    } else if (this.mode === "slider") {
      const caption = make("figcaption", {}, `${expected.alt} on the left, ${actual.alt} on the right`);
      this.panes.replaceChildren(this.figure(caption, expected, actual, Viewer.divider(actual)));
    } else {
      const caption = make("figcaption", {}, actual.alt);
      this.blinker = setInterval(() => {
        const wasHidden = actual.style.visibility === "hidden";
        actual.style.visibility = wasHidden ? "" : "hidden";
        caption.textContent = (wasHidden ? actual : expected).alt;
      }, 500);
      this.panes.replaceChildren(this.figure(caption, expected, actual));
    }
    this.setZoom(this.zoom);
  }

  /**
   * The line at which an image begins to cover the one under it. It can be dragged, or moved by the arrows.
   * @param {HTMLImageElement} upper
   */
  static divider(upper) {
    const divider = make("div", { className: "divider", role: "slider", tabIndex: 0, ariaLabel: "Where the images meet" });
    const slide = (/** @type {number} */ to) => {
      const percent = Math.max(0, Math.min(100, to));
      upper.style.clipPath = `inset(0 0 0 ${percent}%)`;
      divider.style.left = `${percent}%`;
      divider.ariaValueNow = String(Math.round(percent));
    };
    divider.onpointerdown = (event) => {
      event.stopPropagation();
      divider.setPointerCapture(event.pointerId);
    };
    divider.onpointermove = (event) => {
      const { left, width } = upper.getBoundingClientRect();
      if (divider.hasPointerCapture(event.pointerId)) slide((100 * (event.clientX - left)) / width);
    };
    divider.onkeydown = (event) => {
      const by = { ArrowLeft: -2, ArrowRight: 2 }[event.key];
      if (by === undefined) return;
      event.preventDefault();
      event.stopPropagation();
      slide(Number(divider.ariaValueNow) + by);
    };
    slide(50);
    return divider;
  }

  /**
   * @param {HTMLElement} caption
   * @param {HTMLImageElement} image
   * @param {HTMLElement[]} over
   */
  figure(caption, image, ...over) {
    const outlines = this.outlines.map((rect) => Viewer.place(make("div", { className: "outline" }), rect, image));
    const stage = make("div", { className: "stage" }, image, ...over, ...outlines, make("div", { className: "cursor" }));
    const follow = (/** @type {PointerEvent} */ event) => {
      const box = stage.getBoundingClientRect();
      const scale = image.naturalWidth / box.width;
      this.inspect((event.clientX - box.left) * scale, (event.clientY - box.top) * scale);
    };
    stage.onpointermove = (event) => this.isPinned || follow(event);
    // A click pins a pixel, and another on the same pixel lets it go.
    stage.onpointerdown = (event) => {
      const [x, y, wasPinned] = [this.x, this.y, this.isPinned];
      follow(event);
      this.isPinned = !(wasPinned && x === this.x && y === this.y);
      follow(event);
    };
    const pane = make("div", { className: "pane" }, stage);
    pane.onscroll = () => this.each(".pane", (other) => other !== pane && other.scrollTo(pane.scrollLeft, pane.scrollTop));
    return make("figure", {}, caption, pane);
  }

  /** @type {(element: HTMLElement, rect: Rect, image: HTMLImageElement) => HTMLElement} */
  static place(element, { x, y, width, height }, image) {
    const [across, down] = [100 / image.naturalWidth, 100 / image.naturalHeight];
    Object.assign(element.style, { left: `${x * across}%`, top: `${y * down}%`, width: `${width * across}%`, height: `${height * down}%` });
    return element;
  }

  /**
   * @param {string} selector
   * @param {(element: HTMLElement, image: HTMLImageElement) => unknown} visit
   */
  each(selector, visit) {
    this.panes.querySelectorAll(selector).forEach((element, at) => visit(/** @type {HTMLElement} */ (element), this.images[at]));
  }

  /** @param {1 | -1} way */
  zoomBy(way) {
    const now = this.zoom || this.images[0].getBoundingClientRect().width / this.images[0].naturalWidth;
    const next = way > 0 ? Viewer.ZOOMS.find((it) => it > now) : Viewer.ZOOMS.findLast((it) => it < now);
    this.setZoom(next ?? (way > 0 ? this.zoom : 0));
  }

  /** @param {number} zoom */
  setZoom(zoom) {
    this.zoom = zoom;
    this.level.textContent = zoom ? `${zoom}×` : "";
    this.each(".stage", (stage, image) => {
      const fitted = `min(100%, ${(60 * image.naturalWidth) / image.naturalHeight}vh)`;
      stage.style.width = zoom ? `${image.naturalWidth * zoom}px` : fitted;
    });
    this.nudge(0, 0);
  }

  /**
   * Moves the inspected pixel, and keeps it in the middle.
   * @param {number} across
   * @param {number} down
   */
  nudge(across, down) {
    this.inspect(this.x + across, this.y + down);
    this.each(".pane", (pane) =>
      pane.scrollTo((this.x + 0.5) * this.zoom - pane.clientWidth / 2, (this.y + 0.5) * this.zoom - pane.clientHeight / 2));
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  inspect(x, y) {
    this.x = Math.max(0, Math.min(this.width - 1, Math.floor(x)));
    this.y = Math.max(0, Math.min(this.height - 1, Math.floor(y)));
    this.each(".cursor", (cursor, image) => Viewer.place(cursor, { x: this.x, y: this.y, width: 1, height: 1 }, image));
    const values = this.images.filter((image) => image.alt !== "diff" && image.naturalWidth > 0).flatMap((image) => {
      const [colour, swatch] = [this.colourIn(image), make("span", { className: "swatch" })];
      swatch.style.background = colour;
      return [swatch, ` ${image.alt} ${colour}`];
    });
    this.pixel.replaceChildren(`(${this.x}, ${this.y})`, ...values, this.isPinned ? " · pinned" : "");
  }

  /** @param {HTMLImageElement} image */
  colourIn(image) {
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
    context.drawImage(image, -this.x, -this.y, image.naturalWidth, image.naturalHeight);
    return `#${[...context.getImageData(0, 0, 1, 1).data].map((it) => it.toString(16).padStart(2, "0")).join("")}`;
  }

  toggleOutlines() {
    this.outlined.ariaPressed = String(!this.element.classList.toggle("no-outlines"));
  }
}

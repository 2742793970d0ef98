// Draws one view: its picture, which pans and zooms, the dots of traffic over it, and the rack under the pointer.
// Places are in the picture's own pixels unless they are said to be on the screen.

const byId = (id) => document.getElementById(id);
const story = JSON.parse(byId("story").textContent);

const picture = (() => {
  const canvas = byId("picture");
  const pen = canvas.getContext("2d");
  const tip = byId("tip");
  const numbersPerRack = 8;
  const mostZoom = 60;
  const pointers = new Map();
  let view = {};
  let dots = [];
  let zoom = 1;
  let center = new DOMPoint();
  let pointed = null;
  let isPlaying = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  let seconds = 0;
  let isDue = true;

  const scale = () => zoom * Math.min(canvas.clientWidth / story.width, canvas.clientHeight / story.height);
  const toScreen = () =>
    new DOMMatrix().translate(canvas.clientWidth / 2, canvas.clientHeight / 2).scale(scale()).translate(-center.x, -center.y);
  const screenPlaceOf = (event) => new DOMPoint(event.offsetX, event.offsetY);

  function moveTo(x, y) {
    const keptInside = (place, size, shown) => (shown >= size ? size / 2 : Math.min(Math.max(place, shown / 2), size - shown / 2));
    center = new DOMPoint(keptInside(x, story.width, canvas.clientWidth / scale()), keptInside(y, story.height, canvas.clientHeight / scale()));
    canvas.classList.toggle("zoomed", zoom > 1);
    point(null);
  }

  function zoomAt(screenPlace, factor) {
    const place = toScreen().inverse().transformPoint(screenPlace);
    const before = zoom;
    const hasSharpRacks = (view.panes ?? []).some((pane) => pane.colors.length > 0);
    zoom = Math.min(Math.max(zoom * factor, 1), hasSharpRacks ? mostZoom : 6);
    moveTo(place.x + ((center.x - place.x) * before) / zoom, place.y + ((center.y - place.y) * before) / zoom);
  }

  function fit() {
    zoom = 1;
    moveTo(0, 0);
  }

  // The nearest rack within a few pixels, since a rack may be smaller than a fingertip.
  function rackAt(screenPlace) {
    const place = toScreen().inverse().transformPoint(screenPlace);
    let nearest = null;
    for (const pane of view.panes ?? []) {
      const [left, top, width, height] = pane.area;
      if (place.x < left || place.x > left + width || place.y < top || place.y > top + height) continue;
      const meters = new DOMMatrix(pane.toPixels).inverse().transformPoint(place);
      const racks = story.floors[pane.floor].racks;
      let reach = 8 / scale() / Math.hypot(pane.toPixels[0], pane.toPixels[2]);
      for (let at = 0; at < racks.length; at += numbersPerRack) {
        const beyond = (value, start, size) => Math.max(start - value, value - start - size, 0);
        const distance = Math.hypot(beyond(meters.x, racks[at], racks[at + 2]), beyond(meters.y, racks[at + 1], racks[at + 3]));
        if (distance < reach) {
          reach = distance;
          nearest = { pane, rack: racks.slice(at, at + numbersPerRack) };
        }
      }
    }
    return nearest;
  }

  function point(screenPlace) {
    pointed = screenPlace && rackAt(screenPlace);
    tip.hidden = !pointed;
    isDue = true;
    if (!pointed) return;
    const [number, kilowatts, what, where] = pointed.rack.slice(4);
    const words = story.floors[pointed.pane.floor].words;
    tip.textContent = [words[what], words[where], `Rack ${number}, drawing ${kilowatts} kW`].filter(Boolean).join("\n");
    tip.style.left = Math.max(0, Math.min(screenPlace.x + 14, canvas.clientWidth - tip.offsetWidth)) + "px";
    tip.style.top = Math.max(0, screenPlace.y - tip.offsetHeight - 12) + "px";
  }

  // Once the picture's own racks would blur, they are drawn again from their places.
  function drawRacks(pane, onScreen) {
    const racks = story.floors[pane.floor].racks;
    pen.save();
    pen.beginPath();
    pen.rect(...pane.area);
    pen.clip();
    pen.setTransform(onScreen.multiply(new DOMMatrix(pane.toPixels)));
    pen.strokeStyle = getComputedStyle(document.body).backgroundColor;
    pen.lineWidth = 0.06;
    for (let run = 0, at = 0; run < pane.colors.length; run += 2) {
      pen.fillStyle = pane.colors[run];
      pen.beginPath();
      for (let count = 0; count < pane.colors[run + 1]; ++count, at += numbersPerRack) pen.rect(racks[at], racks[at + 1], racks[at + 2], racks[at + 3]);
      pen.fill();
      pen.stroke();
    }
    pen.restore();
  }

  function drawDots() {
    const size = 1 / Math.max(scale(), 0.7);
    const goldenRatio = (1 + Math.sqrt(5)) / 2;
    pen.fillStyle = "white";
    pen.strokeStyle = "#282850";
    pen.lineWidth = 0.5 * size;
    dots.forEach(({ way, length }, index) => {
      const share = (seconds / story.loopSeconds + index * goldenRatio) % 1;
      let left = share * length;
      let at = 0;
      while (at + 4 < way.length && left > lengthAt(way, at)) {
        left -= lengthAt(way, at);
        at += 4;
      }
      const dx = (way[at + 2] - way[at]) / lengthAt(way, at);
      const dy = (way[at + 3] - way[at + 1]) / lengthAt(way, at);
      const x = way[at] + dx * left;
      const y = way[at + 1] + dy * left;
      pen.globalAlpha = (view.isDimmed ? 0.4 : 0.85) * Math.min(1, 8 * share, 8 * (1 - share));
      pen.beginPath();
      for (const [ahead, aside] of [[4, 0], [2, 1.6], [-6, 0], [2, -1.6]])
        pen.lineTo(x + size * (ahead * dx - aside * dy), y + size * (ahead * dy + aside * dx));
      pen.closePath();
      pen.fill();
      pen.stroke();
    });
    pen.globalAlpha = 1;
  }

  function lengthAt(way, at) {
    return Math.hypot(way[at + 2] - way[at], way[at + 3] - way[at + 1]);
  }

  function draw() {
    const image = byId(view.picture);
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    isDue = Boolean(image) && !image.complete;
    if (!image || isDue) return;
    const onScreen = new DOMMatrix().scale(devicePixelRatio).multiply(toScreen());
    pen.setTransform(onScreen);
    pen.imageSmoothingQuality = "high";
    pen.drawImage(image, 0, 0, story.width, story.height);
    if (zoom > 3) view.panes.forEach((pane) => drawRacks(pane, onScreen));
    drawDots();
    // Labels are put back over what was drawn across them.
    const sharpness = image.naturalWidth / story.width;
    for (const area of dots.length > 0 || zoom > 3 ? view.hiddenIn : []) pen.drawImage(image, ...area.map((each) => each * sharpness), ...area);
    if (!pointed) return;
    pen.setTransform(onScreen.multiply(new DOMMatrix(pointed.pane.toPixels)));
    pen.beginPath();
    pen.rect(...pointed.rack.slice(0, 4));
    pen.resetTransform();
    pen.strokeStyle = getComputedStyle(document.body).color;
    pen.lineWidth = 2.5 * devicePixelRatio;
    pen.stroke();
  }

  function onFrame(milliseconds) {
    const moves = isPlaying && dots.length > 0;
    if (moves) seconds = milliseconds / 1000;
    if (moves || isDue) draw();
    requestAnimationFrame(onFrame);
  }

  function setPlaying(plays) {
    isPlaying = plays;
    byId("pause").textContent = plays ? "Pause" : "Play";
  }

  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoomAt(screenPlaceOf(event), Math.exp(-event.deltaY * (event.deltaMode === 0 ? 0.002 : 0.06)));
  }, { passive: false });
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, screenPlaceOf(event));
    point(screenPlaceOf(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    const place = screenPlaceOf(event);
    const before = pointers.get(event.pointerId);
    if (!before) return point(place);
    const other = [...pointers.values()].find((each) => each !== before);
    const apart = (from) => Math.max(1, Math.hypot(from.x - other.x, from.y - other.y));
    pointers.set(event.pointerId, place);
    if (other) zoomAt(other, apart(place) / apart(before));
    else if (zoom > 1) moveTo(center.x - (place.x - before.x) / scale(), center.y - (place.y - before.y) / scale());
  });
  for (const name of ["pointerup", "pointercancel"]) canvas.addEventListener(name, (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("mouseleave", () => point(null));
  const middle = () => new DOMPoint(canvas.clientWidth / 2, canvas.clientHeight / 2);
  byId("zoom-in").onclick = () => zoomAt(middle(), 2);
  byId("zoom-out").onclick = () => zoomAt(middle(), 0.5);
  byId("zoom-fit").onclick = fit;
  byId("pause").onclick = () => setPlaying(!isPlaying);
  new ResizeObserver(() => moveTo(center.x, center.y)).observe(canvas);
  setPlaying(isPlaying);
  requestAnimationFrame(onFrame);

  return {
    show(shown) {
      view = shown;
      dots = (view.ways ?? []).map((way) => ({ way, length: way.reduce((sum, _, at) => sum + (at % 4 === 0 ? lengthAt(way, at) : 0), 0) }));
      byId("stage").style.visibility = view.picture ? "" : "hidden";
      byId("pause").hidden = dots.length === 0;
      canvas.setAttribute("aria-label", view.title);
      fit();
    },
  };
})();

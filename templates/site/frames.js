// Steps through a figure that is a sequence, and marks the matching line of its table.
"use strict";

for (const panels of document.querySelectorAll("[data-frames]")) {
  const { frames, table: tableId } = JSON.parse(panels.dataset.frames);
  const controls = document.querySelector("template.frames").content.cloneNode(true);
  const [toggle, player, stage, label, slider, previous, next, play, line] = [
    ".step-through button", ".player", ".stage", "output", "input", ".previous", ".next", ".play", ".scroll",
  ].map((selector) => controls.querySelector(selector));
  const table = document.getElementById(tableId)?.querySelector("table");
  const PAUSE = 1400; // milliseconds for each frame
  let timer = null;

  // Every frame is on the stage, one over another, so that none flickers and nothing moves.
  function setStage() {
    for (const frame of frames) {
      const view = stage.appendChild(document.createElement("div"));
      for (const [src, points] of frame.images) {
        const image = Object.assign(new Image(), { src, alt: frame.label, className: "drawn" });
        image.style.width = `${frame.images.length > 1 ? points / 11 : Math.min(points / 9, 32)}em`;
        view.append(image);
      }
    }
  }

  // The table may be far up the page, so its line is repeated under the frame.
  function markLine(place) {
    table?.querySelectorAll(".current").forEach((cell) => cell.classList.remove("current"));
    line.hidden = !(table && place);
    if (line.hidden) return;
    const [direction, index] = place;
    const rows = [...table.rows];
    const cells = direction === "row" ? [...rows[index].cells] : rows.map((row) => row.cells[index]);
    cells.forEach((cell) => cell.classList.add("current"));
    const copy = table.cloneNode(true);
    [...copy.rows].forEach((row, number) => {
      if (direction === "row" && number && number !== index) row.remove();
      if (direction === "column") [...row.cells].forEach((cell, column) => column && column !== index && cell.remove());
    });
    copy.querySelectorAll("td").forEach((cell) => cell.style.removeProperty("--pad"));
    line.replaceChildren(copy);
  }

  function show(number) {
    slider.value = number;
    const shown = slider.valueAsNumber;
    [...stage.children].forEach((view, index) => view.classList.toggle("shown", index === shown));
    const count = label.dataset.count.replace("{number}", shown + 1).replace("{count}", frames.length);
    label.textContent = count.replace("{label}", () => frames[shown].label);
    slider.setAttribute("aria-valuetext", label.textContent);
    previous.setAttribute("aria-disabled", shown === 0);
    next.setAttribute("aria-disabled", shown === frames.length - 1);
    markLine(frames[shown].line);
  }

  function stop() {
    timer = clearInterval(timer);
    play.textContent = play.dataset.play;
  }

  function start() {
    if (slider.valueAsNumber === frames.length - 1) show(0);
    play.textContent = play.dataset.pause;
    timer = setInterval(() => {
      show(slider.valueAsNumber + 1);
      if (slider.valueAsNumber === frames.length - 1) stop();
    }, PAUSE);
  }

  function move(by) {
    stop();
    show(slider.valueAsNumber + by);
  }

  slider.max = frames.length - 1;
  slider.addEventListener("input", () => move(0));
  previous.addEventListener("click", () => move(-1));
  next.addEventListener("click", () => move(1));
  play.addEventListener("click", () => (timer ? stop() : start()));
  toggle.addEventListener("click", () => {
    if (!stage.children.length) setStage();
    player.hidden = !player.hidden;
    panels.classList.toggle("stepping", !player.hidden);
    toggle.textContent = player.hidden ? toggle.dataset.start : toggle.dataset.stop;
    move(0);
    if (player.hidden) markLine(null);
    else slider.focus();
  });
  panels.after(controls);
}

// Joins the parts, and runs the frames. check.js reads the running page through `started`.
import { readAddress, writeAddress } from "./address.js";
import { Camera } from "./camera.js";
import { Controls } from "./controls.js";
import { readMap } from "./map-file.js";
import { Painter, drawLegend } from "./painter.js";
import { element, input, readTuning, say, showHint, showReport } from "./panel.js";
import { Scoreboard } from "./scoreboard.js";
import { Simulation, maxSeconds } from "./simulation.js";
import { Tools } from "./tools.js";

/** @param {unknown} error */
const causeOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {string} message */
function stop(message) {
  say("problem", message);
  element("problem", HTMLElement).hidden = false;
  element("app", HTMLElement).hidden = true;
}

class Playground {
  frames = 0;
  /** Of the last frame. @type {import("./simulation.js").Report | undefined} */
  report;
  #lastFrame = 0;
  #lastRace = 0;
  #scoreboard = new Scoreboard();
  #painter;
  #tools;
  #controls;

  /** @param {Simulation} simulation */
  constructor(simulation) {
    const canvas = element("map", HTMLCanvasElement);
    this.simulation = simulation;
    this.camera = new Camera(canvas);
    this.#painter = new Painter(canvas, this.camera);
    this.#tools = new Tools(simulation, () => this.#saveAddress());
    this.#controls = new Controls(canvas, simulation, this.camera, this.#tools);
    drawLegend(element("legend", HTMLElement));
    this.#listen();
    this.#chooseTool("play");
    if (!simulation.hasSimd) {
      input("scalar").checked = input("simd").disabled = true;
      element("no-simd", HTMLElement).hidden = false;
    }
    this.#readChoices();
    this.#enterLevel();
    requestAnimationFrame((now) => this.#frame(now));
  }

  #listen() {
    /** @param {string} id @param {() => void} action */
    const onClick = (id, action) => element(id, HTMLButtonElement).addEventListener("click", action);
    onClick("zoom-in", () => this.camera.zoom(1.5));
    onClick("zoom-out", () => this.camera.zoom(1 / 1.5));
    onClick("show-player", () => this.#showPlayer());
    onClick("show-all", () => {
      const { width, height } = this.simulation.level;
      this.camera.show({ x: width / 2, y: height / 2 }, width, height);
    });
    onClick("town", () => {
      this.simulation.resetTown();
      this.#enterLevel();
    });
    onClick("undo", () => {
      this.simulation.undoReset();
      this.#enterLevel();
      this.#saveAddress();
    });
    for (const button of element("tools", HTMLElement).querySelectorAll("button"))
      button.addEventListener("click", () => {
        this.#chooseTool(button.value);
        // The keys that the hint names belong to the map.
        element("map", HTMLElement).focus({ preventScroll: true });
      });
    onClick("copy", async () => {
      const code = element("code", HTMLElement);
      try {
        await navigator.clipboard.writeText(code.textContent ?? "");
        say("copied", "Copied.");
      } catch {
        getSelection()?.selectAllChildren(code);
        say("copied", "Selected; copy it with your browser.");
      }
    });
    input("guards").addEventListener("input", () => this.simulation.setGuards(input("guards").valueAsNumber));
    input("file").addEventListener("change", () => this.#loadMap());
    document.addEventListener("input", () => this.#readChoices());
    document.addEventListener("change", () => this.#saveAddress());
  }

  #saveAddress() { writeAddress(this.simulation.crowd.selectedId); }

  /** @param {string} tool */
  #chooseTool(tool) {
    for (const button of element("tools", HTMLElement).querySelectorAll("button"))
      button.setAttribute("aria-pressed", String(button.value === tool));
    this.#tools.tool = tool;
    this.#controls.cursor = null;
    showHint(tool);
  }

  #readChoices() {
    this.simulation.fog = input("fog").checked;
    this.simulation.useBackend(input("simd").checked ? "simd" : "scalar");
    this.#scoreboard.reset();
    say("copied", "");
  }

  async #loadMap() {
    const file = input("file").files?.[0], message = element("file-message", HTMLElement);
    if (!file) return;
    try {
      this.simulation.enter(await readMap(file));
      this.#enterLevel();
      message.textContent = `Loaded ${file.name}.`;
    } catch (error) {
      message.textContent = `${file.name} was not loaded: ${causeOf(error)}. The old map stays.`;
      message.className = "refused";
    }
    message.scrollIntoView({ block: "nearest" });
    // Otherwise choosing the same file again, once it is mended, would do nothing.
    input("file").value = "";
  }

  #enterLevel() {
    input("guards").valueAsNumber = this.simulation.crowd.guards;
    element("undo", HTMLButtonElement).disabled = this.simulation.beforeResets.length === 0;
    Object.assign(element("file-message", HTMLElement), { textContent: "", className: "" });
    this.#tools.reset();
    this.#controls.cursor = null;
    this.#scoreboard.reset();
    this.#showPlayer();
  }

  #showPlayer() { this.camera.show(this.simulation.crowd.player, 44, 44); }

  /** @param {number} now */
  #frame(now) {
    const { simulation } = this, tuning = readTuning();
    const seconds = Math.min((now - this.#lastFrame) / 1000, maxSeconds);
    this.#lastFrame = now;
    try {
      this.#controls.movePlayer(seconds);
      if (simulation.hasSimd && now - this.#lastRace >= this.#scoreboard.millisecondsBetweenRaces) {
        const race = simulation.race(tuning, seconds);
        if (race) this.#scoreboard.add(race);
        this.#lastRace = performance.now();
      } else {
        simulation.step(tuning, seconds);
      }
      this.report = simulation.report(tuning, this.#tools.askedId);
      if (!this.report.sight) this.#scoreboard.reset();
      this.#painter.draw(this.report, this.#controls);
      showReport(this.report);
    } catch (error) {
      stop(`The playground has stopped: ${causeOf(error)}. Reload the page to start again.`);
      throw error;
    }
    this.frames++;
    requestAnimationFrame((next) => this.#frame(next));
  }
}

async function start() {
  try {
    const simulation = await Simulation.load(readAddress());
    element("problem", HTMLElement).hidden = true;
    element("app", HTMLElement).hidden = false;
    return new Playground(simulation);
  } catch (error) {
    stop(`The playground could not start: ${causeOf(error)}.`);
    throw error;
  }
}

export const started = start();

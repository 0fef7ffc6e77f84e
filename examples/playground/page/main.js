// Joins the parts, and runs the frames. check.js reads the running page through `started`.
import { Camera } from "./camera.js";
import { Controls } from "./controls.js";
import { Painter, drawLegend } from "./painter.js";
import { Scoreboard, element, input, readTuning, say, showHint, showReason, showReport, showTuning } from "./panel.js";
import { Simulation, hasSimd, positionOf } from "./simulation.js";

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
  #lastFrame = 0;
  #lastRace = 0;
  #scoreboard = new Scoreboard();
  #painter;
  #controls;

  /** @param {Simulation} simulation */
  constructor(simulation) {
    const canvas = element("map", HTMLCanvasElement);
    this.simulation = simulation;
    this.camera = new Camera(canvas);
    this.#painter = new Painter(canvas, this.camera);
    this.#controls = new Controls(canvas, simulation, this.camera);
    drawLegend(element("legend", HTMLElement));
    this.#listen();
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
      const { width, height } = this.simulation.report();
      this.camera.show({ x: width / 2, y: height / 2 }, width, height);
    });
    onClick("town", () => {
      this.simulation.resetTown();
      this.#enterLevel();
      say("file-message", "");
      element("file-message", HTMLElement).className = "";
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
    input("guards").addEventListener("input", () => {
      this.simulation.setGuards(input("guards").valueAsNumber);
      this.#controls.reset();
    });
    input("file").addEventListener("change", () => this.#loadMap());
    document.addEventListener("input", () => this.#readChoices());
  }

  #readChoices() {
    const tool = document.querySelector("[name=tool]:checked")?.getAttribute("value") ?? "play";
    this.#controls.tool = tool;
    this.#controls.cursor = null;
    showHint(tool);
    this.simulation.fog = input("fog").checked;
    this.simulation.useSimd(input("simd").checked);
    this.#scoreboard.reset();
    say("copied", "");
  }

  async #loadMap() {
    const file = input("file").files?.[0], message = element("file-message", HTMLElement);
    if (!file) return;
    try {
      await this.simulation.loadMap(file);
      this.#enterLevel();
      message.textContent = `Loaded ${file.name}.`;
      message.className = "";
    } catch (error) {
      message.textContent = `${file.name} was not loaded: ${causeOf(error)}. The old map stays.`;
      message.className = "refused";
    }
    message.scrollIntoView({ block: "nearest" });
    // Otherwise choosing the same file again, once it is mended, would do nothing.
    input("file").value = "";
  }

  #enterLevel() {
    input("guards").valueAsNumber = this.simulation.report().guards;
    this.#controls.reset();
    this.#scoreboard.reset();
    this.#showPlayer();
  }

  #showPlayer() {
    const report = this.simulation.report();
    this.camera.show(positionOf(report, report.guards), 44, 44);
  }

  /** @param {number} now */
  #frame(now) {
    const { simulation } = this, tuning = readTuning();
    const seconds = Math.min((now - this.#lastFrame) / 1000, 0.1);
    this.#lastFrame = now;
    try {
      simulation.tune(tuning);
      this.#controls.movePlayer(seconds);
      if (now - this.#lastRace < this.#scoreboard.millisecondsBetweenRaces) {
        simulation.step(seconds);
      } else {
        const race = simulation.race(seconds);
        if (race) this.#scoreboard.add(race);
        this.#lastRace = performance.now();
      }
      const report = simulation.report();
      this.#painter.draw(report, simulation, tuning, this.#controls);
      showTuning(tuning);
      showReport(report);
      showReason(report, this.#controls.asked, (agent) => simulation.explain(agent));
    } catch (error) {
      stop(`The playground has stopped: ${causeOf(error)}. Reload the page to start again.`);
      throw error;
    }
    this.frames++;
    requestAnimationFrame((next) => this.#frame(next));
  }
}

async function start() {
  if (!hasSimd()) {
    stop("This browser has no WebAssembly SIMD, which the playground needs. Try a current Chrome, Firefox or Safari.");
    return null;
  }
  try {
    const simulation = await Simulation.load();
    element("problem", HTMLElement).hidden = true;
    element("app", HTMLElement).hidden = false;
    return new Playground(simulation);
  } catch (error) {
    stop(`The playground could not start: ${causeOf(error)}.`);
    throw error;
  }
}

export const started = start();

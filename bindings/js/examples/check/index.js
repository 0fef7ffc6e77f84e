import "./manual.js";
import "./play.js";
import "./sight.js";

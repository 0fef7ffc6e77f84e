// The tuned values as code, by the language's name.

/** @param {number} value */
const decimal = (value) => value.toFixed(1);

/** @type {Record<string, (tuning: import("./senses.js").Tuning) => string>} */
export const snippets = {
  "C++": ({ fov, range, near, fill }) => `const auto cone =
  sl::Cone::from_fov_degrees(
    ${decimal(fov)}F, ${decimal(range)}F).with_near_radius(${decimal(near)}F);
const sl::TrackingOptions options{
  .fill_per_second = ${decimal(fill)}F};`,

  "C#": ({ fov, range, near, fill }) => `var cone = Cone
  .FromFovDegrees(${decimal(fov)}f, ${decimal(range)}f)
  .WithNearRadius(${decimal(near)}f);
var options = new TrackingOptions
  { FillPerSecond = ${decimal(fill)}f };`,

  GDScript: ({ fov, range, near, fill }) => `var metre = 32.0  # In your pixels.
var eyes = $SightObserver2D
eyes.fov_degrees = ${decimal(fov)}
eyes.sight_range = ${range} * metre
eyes.near_radius = ${near} * metre
$SightWorld2D.fill_per_second = ${decimal(fill)}`,

  JavaScript: ({ fov, range, near, fill }) => `const cone = {
  fovDegrees: ${fov},
  range: ${range}, nearRadius: ${near},
};
const options = { fillPerSecond: ${fill} };`,
};

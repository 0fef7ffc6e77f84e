using System.Numerics;
using Sightlane;

string[] names = { "guard", "thief", "dog" };
Vector2[] position = { new(0.5f, 0.5f), new(4.5f, 0.5f), new(3.5f, 2.5f) };
var observers = new Observers2
{
    Eye = position, Forward = Vector2.UnitX, Cone = Cone.FromFovDegrees(90, 20), Self = Self.SameIndex,
};
var targets = new Targets2 { Position = position };

using var sight = new Perception2();
sight.Update(observers, targets).ThrowIfFailed();
foreach (int target in sight.TargetsOf(0))
    Console.WriteLine($"The guard sees the {names[target]}");

using var walls = new TileOccluder();
walls.Set(new GroundGrid(8, 8), new bool[8 * 8]).ThrowIfFailed();
observers.Occluders.Add(walls);

using var tracker = new Tracker2();
int[] ids = { 10, 20, 30 };
for (int second = 0; second < 3; ++second)
{
    walls.SetTile(2, 0, solid: second == 1).ThrowIfFailed();
    var frame = new TrackingFrame { Seconds = second, ObserverIds = ids, TargetIds = ids };
    tracker.Update(observers, targets, frame).ThrowIfFailed();
    foreach (SightEvent e in tracker.Gained)
        Console.WriteLine($"{second} s: {e.Observer} spots {e.Target}");
    foreach (SightEvent e in tracker.Lost)
        Console.WriteLine($"{second} s: {e.Observer} loses {e.Target}");
}

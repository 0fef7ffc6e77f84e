using System.Collections.Generic;
using Sightlane;
using UnityEngine;

public class Guards : MonoBehaviour, IOccluder3
{
    public Transform[] guards;
    public Transform player;
    public LayerMask walls;
    readonly List<Vector3> eyes = new(), forwards = new();
    Perception3 sight;

    void OnEnable() => sight = new Perception3();
    void OnDisable() => sight.Dispose();

    void Update()
    {
        eyes.Clear();
        forwards.Clear();
        foreach (Transform guard in guards)
        {
            eyes.Add(guard.position);
            forwards.Add(guard.forward);
        }
        var observers = new Observers3
        {
            Eye = eyes, Forward = forwards, Cone = Cone.FromFovDegrees(90, 20), Occluders = { this },
        };
        sight.Update(observers, new Targets3 { Position = player.position }).ThrowIfFailed();
        for (int i = 0; i < guards.Length; ++i)
            if (!sight.TargetsOf(i).IsEmpty)
                Debug.Log($"{guards[i].name} sees the player");
    }

    public void Test(RayBlock3 rays, MaskSpan clear)
    {
        for (int i = 0; i < rays.Length; ++i)
            if (Physics.Linecast(rays.From[i], rays.To[i], walls))
                clear[i] = false;
    }
}

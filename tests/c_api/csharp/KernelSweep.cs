// Every C# kernel beside the C++ kernel of its name, on equal memory: the same status and cause, and the same bytes afterwards.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Sightlane;

static class KernelSweep
{
    public static void Run(string[][] answers)
    {
        var scene = new Scene(answers);
        MethodInfo[] kernels = new[] { typeof(Kernels), typeof(Fast) }
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
            .Where(method => method.Name != nameof(Kernels.Explain)).ToArray(); // ObjectSweep has it.
        var called = new HashSet<MethodInfo>();
        foreach (string[] line in answers.Where(line => line[0] == "kernel"))
        {
            scene.Reset();
            scene.Count = int.Parse(line[3]);
            scene.Singles = int.Parse(line[4]);
            scene.Options = line[5] == "1";
            scene.ShortOutput = line[6] == "1";
            string[] names = line[2].Split(',').Select(name => name.Trim()).ToArray();
            object[] arguments = names.Select(scene.Argument).ToArray();
            MethodInfo kernel = kernels.Single(method => CppName(method) == line[1].Replace("_", "") && Scene.Fit(method, arguments) != null);
            arguments = Scene.Fit(kernel, arguments);
            called.Add(kernel);

            var status = (Status)kernel.Invoke(null, arguments);
            for (int i = 0; i < names.Length && status == Status.Ok; ++i)
                if (kernel.GetParameters()[i].IsOut)
                    Marshal.StructureToPtr(arguments[i], scene.At(names[i]), false);
            BindingTests.Expect($"{Outcome(status)} {scene.Hash()}" == line[7],
                $"{kernel.Name}({line[2]}) differs from C++ in the scene {string.Join(" ", line, 3, 4)}");
        }
        foreach (MethodInfo kernel in kernels)
            BindingTests.Expect(called.Contains(kernel), $"kernels.inc has no row for {kernel}");
    }

    /// <summary>A status, and after a failure its cause and its index.</summary>
    public static string Outcome(Status status) =>
        status == Status.Ok ? "0" : $"{(int)status} {Library.LastFailure.Cause} {Library.LastFailure.Index}";

    /// <summary>Without its underscores.</summary>
    static string CppName(MethodInfo method) =>
        (method.DeclaringType == typeof(Fast) ? "fast::" : "") + method.Name.Replace("Uint32", "").ToLowerInvariant();
}

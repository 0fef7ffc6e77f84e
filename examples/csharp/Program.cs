// Plays the game, and checks that it makes no garbage and gets the result of its C++ twin.
using System;
using System.Diagnostics;
using Sightlane;

// Stands in for a job system. It collects garbage while native code holds the arrays, which only pinning survives.
sealed class CollectingExecutor : IExecutor
{
    public int Batches;

    public int ThreadCount => 4;

    public void Run(TaskBatch tasks)
    {
        ++Batches;
        GC.Collect(0);
        for (int i = tasks.Count - 1; i >= 0; --i)
            tasks.Run(i);
    }
}

static class Program
{
    const int FrameCount = 60;
    // Code allocates once, when it first runs, and events come only after the first rays are answered.
    const int WarmUpFrames = 2;

    static int Main(string[] args)
    {
        if (args.Length != 1)
        {
            Console.Error.WriteLine("usage: Game.exe PATH_OF_THE_CPP_TWIN");
            return 2;
        }
        Console.WriteLine($"Sightlane {Library.VersionString} on {Library.ActiveBackend.Describe()}");
        var executor = new CollectingExecutor();
        using (var game = new Game(executor))
        {
            for (int frame = 0; frame < WarmUpFrames; ++frame)
                game.Play(frame);
            long start = GC.GetAllocatedBytesForCurrentThread();
            for (int frame = WarmUpFrames; frame < FrameCount; ++frame)
                game.Play(frame);
            long garbage = GC.GetAllocatedBytesForCurrentThread() - start;

            string hash = game.Hash.ToString("x16");
            bool counterWorks = GC.GetAllocatedBytesForCurrentThread() - start > garbage;
            string twinHash = RunTwin(args[0]);

            Console.WriteLine($"{Game.AgentCount} agents, {FrameCount} frames: {game.Pairs} pairs, " +
                $"{game.Events} events, {executor.Batches} collections inside native calls");
            Console.WriteLine($"Garbage after {WarmUpFrames} frames: {(counterWorks ? garbage + " bytes" : "not measurable")}");
            Console.WriteLine($"C#  hash {hash}\nC++ hash {twinHash}");
            return hash == twinHash && garbage == 0 && counterWorks ? 0 : 1;
        }
    }

    static string RunTwin(string path)
    {
        using (var twin = new Process { StartInfo = { FileName = path, RedirectStandardOutput = true, UseShellExecute = false } })
        {
            twin.Start();
            return twin.StandardOutput.ReadToEnd().Trim();
        }
    }
}

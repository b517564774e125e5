namespace Acanim;

/// <summary>One thing that the local player does.</summary>
public readonly record struct Input
{
    private Input(RawInput raw) => Raw = raw;

    /// <summary>Lets go of every key, and ends auto-run.</summary>
    public static Input Stop => new(new() { Kind = InputKind.Stop });

    /// <summary>The window has lost the keyboard. Auto-run goes on.</summary>
    public static Input FocusLost => new(new() { Kind = InputKind.FocusLost });

    /// <summary>The jump is called off.</summary>
    public static Input AbandonCharge => new(new() { Kind = InputKind.AbandonCharge });

    /// <summary>What it is.</summary>
    public InputKind Kind => Raw.Kind;

    internal RawInput Raw { get; }

    /// <summary>The key of a motion goes down. The stop key is Ready.</summary>
    public static Input KeyDown(MotionCommand motion, float speed = 1) =>
        new(new() { Kind = InputKind.KeyDown, Motion = motion, Speed = speed });

    /// <summary>The key of a motion comes up.</summary>
    public static Input KeyUp(MotionCommand motion) => new(new() { Kind = InputKind.KeyUp, Motion = motion });

    /// <summary>The run key goes down or comes up.</summary>
    public static Input RunKey(bool down) => new(new() { Kind = InputKind.RunKey, On = down });

    /// <summary>Sets the option that makes the run key a walk key.</summary>
    public static Input RunByDefault(bool on) => new(new() { Kind = InputKind.RunByDefault, On = on });

    /// <summary>Auto-run is turned on at a speed, or off.</summary>
    public static Input ToggleAutoRun(float speed = 1) => new(new() { Kind = InputKind.ToggleAutoRun, Speed = speed });

    /// <summary>The jump key goes down, at a load of burden over capacity.</summary>
    public static Input Charge(float load = 0) => new(new() { Kind = InputKind.Charge, Jump = new() { Load = load } });

    /// <summary>The jump key comes up.</summary>
    public static Input Jump(Jump jump) => new(new() { Kind = InputKind.Jump, Jump = jump });
}

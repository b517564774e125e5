// What the `As…` properties of hooks, events and notices give. Each has only the fields of its kind.
using System.Numerics;

namespace Acanim.Cases;

/// <summary>A blow lands.</summary>
/// <param name="Part">The part that strikes.</param>
/// <param name="Left">The left edge of its cone.</param>
/// <param name="Right">The right edge of its cone.</param>
/// <param name="Radius">How far it reaches, before the object's scale.</param>
/// <param name="Height">How high it is, before the object's scale.</param>
public readonly record struct Attack(uint Part, Vector2 Left, Vector2 Right, float Radius, float Height);

/// <summary>A wave that may be played.</summary>
/// <param name="Wave">The Wave record.</param>
/// <param name="Probability">The chance that it plays.</param>
/// <param name="Priority">Its rank among other sounds.</param>
/// <param name="Volume">How loud it is.</param>
public readonly record struct TweakedSound(uint Wave, float Probability, float Priority, float Volume);

/// <summary>A translucency, a luminosity or a diffuse factor changes over time.</summary>
/// <param name="Part">The part, or null for the whole object.</param>
/// <param name="Start">The first value.</param>
/// <param name="End">The last value.</param>
/// <param name="Seconds">How long it takes.</param>
public readonly record struct Ramp(uint? Part, float Start, float End, float Seconds);

/// <summary>An emitter starts.</summary>
/// <param name="Description">The record that describes it.</param>
/// <param name="Part">The part that it is on, or 0xFFFFFFFF for the root.</param>
/// <param name="Offset">Where it is on that part.</param>
/// <param name="Number">The number by which other hooks name it.</param>
public readonly record struct Emitter(uint Description, uint Part, Frame Offset, uint Number);

/// <summary>A part gets another mesh.</summary>
/// <param name="Part">The part.</param>
/// <param name="Mesh">Its new GfxObj record.</param>
public readonly record struct MeshSwap(uint Part, uint Mesh);

/// <summary>The object's scale changes over time.</summary>
/// <param name="End">The last value.</param>
/// <param name="Seconds">How long it takes.</param>
public readonly record struct Scaling(float End, float Seconds);

/// <summary>A script is played.</summary>
/// <param name="Script">Its record.</param>
/// <param name="LongestPause">The seconds by which it may be put off.</param>
public readonly record struct ScriptCall(uint Script, float LongestPause);

/// <summary>A default script is played.</summary>
/// <param name="Part">The part that holds the object whose script it is, or null for the object's own.</param>
public readonly record struct DefaultScript(uint? Part);

/// <summary>Textures scroll.</summary>
/// <param name="Part">The part, or null for the whole object.</param>
/// <param name="Velocity">How far UVs move in a second.</param>
public readonly record struct Scrolling(uint? Part, Vector2 Velocity);

/// <summary>A motion completed.</summary>
/// <param name="Motion">The motion. A stop is reported as Ready.</param>
/// <param name="Success">False if it was cut short.</param>
public readonly record struct MotionDone(MotionCommand Motion, bool Success);

/// <summary>An errand ended.</summary>
/// <param name="End">Why.</param>
/// <param name="Code">The game's own number for that.</param>
public readonly record struct ErrandEnded(ErrandEnd End, uint Code);

/// <summary>Something was refused, went wrong or is left out.</summary>
/// <param name="Status">The kind of failure.</param>
/// <param name="Code">The game's own number for it, or 0.</param>
public readonly record struct Refusal(Status Status, uint Code);

/// <summary>A sound of an object's sound table.</summary>
/// <param name="SoundType">What to look up there.</param>
/// <param name="Volume">How loud it is.</param>
public readonly record struct TableSound(uint SoundType, float Volume);

/// <summary>A body to send to the server.</summary>
/// <param name="MessageType">The type that goes just before it.</param>
/// <param name="Body">Its bytes.</param>
public readonly record struct Outgoing(uint MessageType, ReadOnlyMemory<byte> Body);

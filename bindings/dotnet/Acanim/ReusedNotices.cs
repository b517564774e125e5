using System.Collections;
using System.Diagnostics.CodeAnalysis;

namespace Acanim;

/// <summary>A list of notices that is filled again by each call, and so allocates only when it has to grow.</summary>
[SuppressMessage("Design", "CA1001", Justification = "Disposing of a cursor only frees it for the next loop.")]
internal sealed unsafe class ReusedNotices : IReadOnlyList<Notice>
{
    private readonly List<Notice> _notices = [];
    private RawNotice[] _raw = [];
    private Cursor? _cursor;

    public int Count { get; private set; }

    public Notice this[int index] => (uint)index < Count ? _notices[index] : throw new ArgumentOutOfRangeException(nameof(index));

    /// <summary>Only a loop inside another over the same list needs an enumerator of its own.</summary>
    public IEnumerator<Notice> GetEnumerator() => (_cursor is { IsInUse: false } ? _cursor : _cursor = new(this)).Begin();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    /// <summary>Takes the notices of a scene's latest message or input.</summary>
    internal ReusedNotices Fill(SceneHandle scene)
    {
        Count = CopyRaw(scene);
        while (_notices.Count < Count)
        {
            _notices.Add(new());
        }
        for (var index = 0; index < Count; index++)
        {
            _notices[index].Fill(scene, index, _raw[index]);
        }
        return this;
    }

    private int CopyRaw(SceneHandle scene)
    {
        while (true)
        {
            nuint count;
            fixed (RawNotice* start = _raw)
            {
                if (Native.acanim_scene_notices(scene, start, (nuint)_raw.Length, &count).OkUnless(Status.ShortBuffer))
                {
                    return (int)count;
                }
            }
            Calls.Reserve(ref _raw, (int)count);
        }
    }

    private sealed class Cursor(ReusedNotices list) : IEnumerator<Notice>
    {
        private int _index;

        public Notice Current => list[_index];

        object IEnumerator.Current => Current;

        internal bool IsInUse { get; private set; }

        public bool MoveNext() => ++_index < list.Count;

        public void Reset() => _index = -1;

        public void Dispose() => IsInUse = false;

        internal Cursor Begin()
        {
            (_index, IsInUse) = (-1, true);
            return this;
        }
    }
}

using System.Text.Json.Nodes;

namespace Checks;

/// <summary>One line of suite `ace`, with what its case's header says.</summary>
internal sealed record AceQuery(string Where, string Archive, uint Table, JsonObject Fields)
{
    public string Op => Need("op").ToString();

    public uint Stance => Hex(Need("stance"));

    public uint Motion => Hex(Need("motion"));

    public uint Current => Hex(Need("current"));

    public float Speed => Real(Need("speed"));

    public static uint Hex(JsonNode node) => Convert.ToUInt32((string)node!, 16);

    /// <summary>A number, or the name of one that isn't finite.</summary>
    public static float Real(JsonNode node) => float.Parse(node.ToString(), System.Globalization.CultureInfo.InvariantCulture);

    public bool Has(string field) => Fields.ContainsKey(field);

    public JsonNode Need(string field) => Fields[field] ?? throw new FormatException($"`{field}` is missing");
}

internal static class AceCorpus
{
    /// <summary>The queries in and below a folder. The cases of other suites are passed over.</summary>
    public static List<AceQuery> Read(string folder) =>
        Directory.EnumerateFiles(folder, "*.jsonl", SearchOption.AllDirectories).Where(HasCases).Order().SelectMany(ReadFile).ToList();

    /// <summary>The suites in these folders have one check on each line, and no cases.</summary>
    private static bool HasCases(string file) => Path.GetFileName(Path.GetDirectoryName(file)) is not ("messages" or "looks");

    private static IEnumerable<AceQuery> ReadFile(string file)
    {
        JsonObject? header = null;
        foreach (var (text, line) in File.ReadLines(file).Select((text, index) => (text, index + 1)))
        {
            if (string.IsNullOrWhiteSpace(text))
            {
                continue;
            }
            var where = $"{file}, line {line}";
            var fields = Parse(text, where);
            if (fields.ContainsKey("case"))
            {
                header = fields;
            }
            else if (header is null)
            {
                throw new FormatException($"{where}: a step comes before any case");
            }
            else if ((string?)header["suite"] == "ace")
            {
                var archive = Path.Combine(Path.GetDirectoryName(file)!, (string?)header["dat"] ?? "");
                var table = header["table"] ?? throw new FormatException($"{where}: its case has no table");
                yield return new($"{where}, case {header["case"]}", archive, AceQuery.Hex(table), fields);
            }
        }
    }

    private static JsonObject Parse(string text, string where)
    {
        try
        {
            return JsonNode.Parse(text) as JsonObject ?? throw new FormatException($"{where}: this is no object");
        }
        catch (System.Text.Json.JsonException error)
        {
            throw new FormatException($"{where}: {error.Message}", error);
        }
    }
}

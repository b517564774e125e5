// What acanim recorded. Every pose is already in the world's space: z up, y north.

const MATRIX_SIZE = 12;
const PART_SIZE = MATRIX_SIZE + 1;

function decodeFloats(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Float32Array(bytes.buffer);
}

/** The value that holds at `frame`, in a list of changes that starts at frame 0. */
function valueAt(changes, frame) {
  return changes.findLast((change) => change.frame <= frame).value;
}

class Recording {
  constructor(data) {
    Object.assign(this, data);
    this.meshes = data.meshes.map(decodeFloats);
    this.poses = decodeFloats(data.poses);
    this.frameSize = MATRIX_SIZE + PART_SIZE * data.parts.length;
    this.lastFrame = this.poses.length / this.frameSize - 1;
  }

  /** Where the root is, and which way it faces. */
  root(frame) {
    const at = frame * this.frameSize;
    const column = (index) => [...this.poses.subarray(at + 3 * index, at + 3 * index + 3)];
    return { origin: column(3), forward: column(1), right: column(0) };
  }

  /** The triangles that are drawn in a frame, each with its part and its opacity. */
  triangles(frame) {
    const triangles = [];
    this.parts.forEach((meshIndex, part) => {
      const at = frame * this.frameSize + MATRIX_SIZE + part * PART_SIZE;
      const m = this.poses.subarray(at, at + PART_SIZE);
      const mesh = this.meshes[meshIndex];
      const opacity = Math.min(m[MATRIX_SIZE], 1);
      if (!mesh || !(opacity > 0)) return;
      const corner = (i) =>
        [0, 1, 2].map(
          (axis) =>
            m[axis] * mesh[i] + m[3 + axis] * mesh[i + 1] + m[6 + axis] * mesh[i + 2] + m[9 + axis],
        );
      for (let i = 0; i < mesh.length; i += 9)
        triangles.push({ corners: [corner(i), corner(i + 3), corner(i + 6)], part, opacity });
    });
    return triangles;
  }
}

const NO_WEBGL =
  'This browser has no WebGL 2, which the 3D picture needs. Turn on hardware acceleration, or try another browser.';
const MAX_PIXELS = { gpu: 4_000_000, software: 300_000 };

function open(canvas: HTMLCanvasElement, antialias: boolean): WebGL2RenderingContext {
  const context = canvas.getContext('webgl2', { antialias });
  if (!context) throw new Error(NO_WEBGL);
  return context;
}

/** Antialiasing is fixed when a context is made, so a throwaway context is queried first. */
function isSoftware(): boolean {
  const probe = open(document.createElement('canvas'), false);
  const info = probe.getExtension('WEBGL_debug_renderer_info');
  const name = String(probe.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? probe.RENDERER));
  probe.getExtension('WEBGL_lose_context')?.loseContext();
  return /swiftshader|llvmpipe|software|basic render/i.test(name);
}

/** A WebGL context, and how much may be asked of it. */
export class Graphics {
  readonly context: WebGL2RenderingContext;
  readonly maxPixels: number;
  private readonly inSoftware = isSoftware();
  private fence: WebGLSync | null = null;

  constructor(canvas: HTMLCanvasElement) {
    this.context = open(canvas, !this.inSoftware);
    this.maxPixels = this.inSoftware ? MAX_PIXELS.software : MAX_PIXELS.gpu;
  }

  /** A software renderer gets no new frame until it has finished the last, or queued frames would delay input. */
  whenFree(render: () => void): void {
    const { context, fence } = this;
    if (fence && context.getSyncParameter(fence, context.SYNC_STATUS) === context.UNSIGNALED) return;
    context.deleteSync(fence);
    render();
    this.fence = this.inSoftware ? context.fenceSync(context.SYNC_GPU_COMMANDS_COMPLETE, 0) : null;
  }
}

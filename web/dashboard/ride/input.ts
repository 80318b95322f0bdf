import { clamp } from '../../../machines/math';
import type { RideControls } from '../../riders/api';

const RADIANS_A_PIXEL = 0.0026;
const ARROW_RADIANS_PER_S = 1.9;
const MAX_PITCH = 1.35;
const GAME_KEY = /^(Key[WASDXERFQ]|Arrow\w+|Space|Shift\w+|Digit\d|Minus)$/;
const MOUSE = { fire: 1, aim: 2 };

/** Keyboard and mouse, while `surface` has the focus. Keys count by their place, so WASD suits any layout. */
export class PlayerInput {
  readonly look = { yaw: 0, pitch: 0 };
  private readonly held = new Set<string>();
  /** Pressed since the last frame, so that a tap between two slow frames still counts. */
  private readonly tapped = new Set<string>();
  private buttons = 0;
  private clicked = 0;

  constructor(surface: HTMLElement, onKey: (code: string) => void, signal: AbortSignal) {
    const on = <Name extends keyof HTMLElementEventMap>(
      name: Name,
      listener: (event: HTMLElementEventMap[Name]) => void,
    ): void => surface.addEventListener(name, listener, { signal });
    const isLocked = (): boolean => document.pointerLockElement === surface;
    on('keydown', (event) => {
      if (!GAME_KEY.test(event.code) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.held.add(event.code);
      if (event.repeat) return;
      this.tapped.add(event.code);
      onKey(event.code);
    });
    on('keyup', ({ code }) => this.held.delete(code));
    on('blur', () => {
      this.held.clear();
      this.buttons = 0;
    });
    on('contextmenu', (event) => event.preventDefault());
    on('mousedown', ({ buttons }) => {
      // The click that takes the mouse is not a shot.
      if (isLocked()) this.clicked |= this.buttons = buttons;
      // Where the lock is refused, dragging looks around instead.
      else if ('requestPointerLock' in surface)
        void Promise.resolve(surface.requestPointerLock()).catch(() => undefined);
    });
    on('mouseup', ({ buttons }) => (this.buttons &= buttons));
    on('pointermove', ({ movementX, movementY, buttons }) => {
      this.buttons &= buttons;
      if (isLocked() || buttons !== 0) this.turn(-movementX * RADIANS_A_PIXEL, -movementY * RADIANS_A_PIXEL);
    });
  }

  read(elapsedS: number): RideControls & { readonly fire: boolean } {
    const isDown = (code: string): boolean => this.held.has(code) || this.tapped.has(code);
    const axis = (more: string, less: string): number => Number(isDown(more)) - Number(isDown(less));
    const turn = ARROW_RADIANS_PER_S * elapsedS;
    this.turn(axis('ArrowLeft', 'ArrowRight') * turn, axis('ArrowUp', 'ArrowDown') * turn);
    const buttons = this.buttons | this.clicked;
    const controls = {
      ...this.look,
      forward: axis('KeyW', 'KeyS'),
      right: axis('KeyD', 'KeyA'),
      sprint: isDown('ShiftLeft') || isDown('ShiftRight'),
      slide: isDown('KeyX'),
      jump: isDown('Space'),
      aim: isDown('KeyQ') || (buttons & MOUSE.aim) !== 0,
      fire: isDown('KeyF') || (buttons & MOUSE.fire) !== 0,
    };
    this.tapped.clear();
    this.clicked = 0;
    return controls;
  }

  private turn(yaw: number, pitch: number): void {
    const steadiness = this.buttons & MOUSE.aim || this.held.has('KeyQ') ? 0.5 : 1;
    this.look.yaw += yaw * steadiness;
    this.look.pitch = clamp(this.look.pitch + pitch * steadiness, -MAX_PITCH, MAX_PITCH);
  }
}

import { clamp } from '../../../machines/math';
import type { RideControls } from '../../riders/api';

const RADIANS_A_PIXEL = 0.0026;
const RADIANS_A_TOUCHED_PIXEL = 0.007;
const ARROW_RADIANS_PER_S = 1.9;
const MAX_PITCH = 1.35;
/** No button or slider has a use for these, so they play even when one has the focus. */
const FREE_KEY = /^(Key[WASDXERFQG]|(Digit|Numpad)\d|Minus|NumpadSubtract)$/;
const SHARED_KEY = /^(Arrow\w+|Space|Shift\w+)$/;
const TYPED_IN = 'textarea, select, input:not([type=range], [type=radio], [type=checkbox])';
const MOUSE = { fire: 1, aim: 2 };

/** Keyboard, mouse and touch. Keys count by their place, so WASD suits any layout. */
export class PlayerInput {
  readonly look = { yaw: 0, pitch: 0 };
  private readonly held = new Set<string>();
  /** Pressed since the last frame, so that a tap between two slow frames still counts. */
  private readonly tapped = new Set<string>();
  private buttons = 0;
  private clicked = 0;

  constructor(
    surface: HTMLElement,
    private readonly onKey: (code: string) => void,
    signal: AbortSignal,
  ) {
    const on = <Name extends keyof HTMLElementEventMap>(
      name: Name,
      listener: (event: HTMLElementEventMap[Name]) => void,
    ): void => surface.addEventListener(name, listener, { signal });
    const isLocked = (): boolean => document.pointerLockElement === surface;
    const onKeydown = (event: KeyboardEvent): void => {
      const { code, target } = event;
      const isTyping = target instanceof Element && target.matches(TYPED_IN);
      const isOurs = FREE_KEY.test(code) ? !isTyping : SHARED_KEY.test(code) && target === surface;
      if (!isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      surface.focus();
      if (event.repeat) this.held.add(code);
      else this.press(code);
    };
    document.addEventListener('keydown', onKeydown, { signal });
    on('keyup', ({ code }) => this.release(code));
    let finger = { x: 0, y: 0 };
    on('pointerdown', (event) => {
      if (event.pointerType !== 'touch') return;
      // Otherwise a tap would also count as the click that takes the mouse.
      event.preventDefault();
      finger = { x: event.clientX, y: event.clientY };
    });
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
    on('pointermove', ({ pointerType, clientX: x, clientY: y, movementX, movementY, buttons }) => {
      // Not every browser gives a finger's movement.
      if (pointerType === 'touch') {
        this.turn((finger.x - x) * RADIANS_A_TOUCHED_PIXEL, (finger.y - y) * RADIANS_A_TOUCHED_PIXEL);
        finger = { x, y };
        return;
      }
      this.buttons &= buttons;
      if (isLocked() || buttons !== 0) this.turn(-movementX * RADIANS_A_PIXEL, -movementY * RADIANS_A_PIXEL);
    });
  }

  /** The buttons on the screen press keys too. */
  press(code: string): void {
    this.held.add(code);
    this.tapped.add(code);
    this.onKey(code);
  }

  release(code: string): void {
    this.held.delete(code);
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

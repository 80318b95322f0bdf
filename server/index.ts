export { InputError } from '../machines/inputError';

export * from '../../model/assembly/index';
export * from './dense';
export * from './sparse';

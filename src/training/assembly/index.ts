export * from '../../model/assembly/routines';
export * from './dense';
export * from './fixed';
export * from './losses';
export * from './lstm';
export * from './paper';
export * from './sparse';

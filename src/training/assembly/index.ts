export * from '../../model/assembly/index';
export * from './dense';
export * from './paper';
export * from './sparse';

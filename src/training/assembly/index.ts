export * from '../../model/assembly/index';
export * from './dense';
export * from './lstm';
export * from './paper';
export * from './sparse';

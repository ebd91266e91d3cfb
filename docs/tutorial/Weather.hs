-- Summarises a stream of weather readings. It needs a few kilobytes, and uses far more.
module Main (main) where

import Control.Exception (evaluate)
import Control.Monad (forM_)
import Data.IORef
import qualified Data.Map.Strict as Map

data Reading = Reading { station :: !Int, celsius :: !Double }

data Extremes = Extremes { lowest :: Double, highest :: Double }

measure :: Int -> Reading
measure n = Reading (n `mod` 40) (sum [sin (fromIntegral (n * k)) | k <- [1 .. 150]])

widen :: Extremes -> Extremes -> Extremes
widen a b = Extremes (min (lowest a) (lowest b)) (max (highest a) (highest b))

record :: Reading -> Map.Map Int Extremes -> Map.Map Int Extremes
record (Reading s c) = Map.insertWith widen s (Extremes c c)

remember :: Reading -> [Reading] -> [Reading]
remember reading recent = take 10 (reading : recent)

main :: IO ()
main = do
  extremes <- newIORef Map.empty
  latest <- newIORef []
  forM_ [1 .. 300000] $ \n -> do
    reading <- evaluate (measure n)
    modifyIORef' extremes (record reading)
    modifyIORef' latest (remember reading)
  readIORef extremes >>= print . maximum . map (\e -> highest e - lowest e) . Map.elems
  readIORef latest >>= print . map celsius
